from porism.cli import main

main(prog_name="porism")
