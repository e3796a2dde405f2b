from porism.commands import main

main(prog_name="porism")
