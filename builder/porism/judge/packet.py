"""What a judge reads: the item, the statements that it cites, and how to answer.

Earlier stamps and provenance are left out, so that they can't sway the verdict.
"""

from importlib.resources import files
from itertools import pairwise
from string import Template

from porism.edit import front
from porism.edit.source import Source
from porism.library import Library
from porism.syntax.digest import DEFINITION, digest
from porism.syntax.model import Item, Link
from porism.tex import commands


def cited_by(library: Library, item: Item) -> list[Item]:
    """Its dependencies, and whatever else its statement, facts and steps cite."""
    links = (r.to for r in item.body.references if r.logical and isinstance(r.to, Link))
    names = [*library.deps[item.id], *(link.target for link in links)]
    found = {cited.id: cited for cited in map(library.item, names) if cited}
    return [cited for id, cited in found.items() if id != item.id]


def packet(library: Library, item: Item) -> str:
    source = Source.read(library, item.file)
    note = "" if item.proved_here else ", recorded here without proof"
    documents = [(f"The item to judge: {_heading(source, item)}{note}", source.front.body)]
    for cited in cited_by(library, item):
        source = Source.read(library, cited.file)
        is_dep = cited.id in library.deps[item.id]
        role = "A dependency" if is_dep else "Only mentioned, and no step may rest on it"
        documents.append((f"{role}: {_heading(source, cited)}", _statement(source, cited)))
    whole = "\n".join(part for document in documents for part in document)
    if macros := library.typesetter.definitions(commands(whole)):
        documents.append(("Macros", "\n".join(f"{name} means {body}" for name, body in macros)))
    boundary = f"==={digest(whole)[:12]}==="  # which no text can hold, and so none can close
    parts = (f"{boundary} {head}\n{text.strip()}\n{boundary} End" for head, text in documents)
    template = Template(files(__package__).joinpath("packet.txt").read_text("utf-8"))
    return template.substitute(boundary=boundary, documents="\n\n".join(parts))


def _heading(source: Source, item: Item) -> str:
    title = " ".join(str(front.values(source).get("title", "")).split())
    names = " or ".join(f"[[{name}]]" for name in (item.id, *(a.text for a in item.aliases)))
    return f"{names} ({item.kind}) {title}".strip()


def _statement(source: Source, item: Item) -> str:
    """The text of the sections that a review of its users is pinned to, with their footnotes."""
    sections = item.body.sections
    starts = [source.line_start(max(section.line, source.front.body_line)) for section in sections]
    spans = zip(sections, pairwise([*starts, len(source.text)]), strict=True)
    text = "".join(source.text[a:b] for section, (a, b) in spans if section in item.statement)
    notes = (found for found in DEFINITION.finditer(source.front.body) if found[1] in text)
    return "\n".join([text, *(note[0] for note in notes if note[0].strip() not in text)])
