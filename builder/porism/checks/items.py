"""Rules for one item, in the light of the rest of the library."""

from collections.abc import Iterator

from porism.checks.evidence import Evidence
from porism.checks.hints import Hints
from porism.checks.reviews import review_faults
from porism.faults import Fault
from porism.library import Library
from porism.library.addresses import resolve
from porism.library.graphs import rings
from porism.model.documents import AnyDocument, Item, Reference
from porism.model.nodes import Ref, Url
from porism.read.urls import scheme_of

Problem = tuple[int, str, str, str]  # line, code, message, hint

_PLACES = {"statement": "the statement", "proof": "the proof", "facts": "a fact"}


def item_faults(evidence: Evidence, item: Item, hints: Hints) -> Iterator[Fault]:
    library = evidence.library
    rules = (
        _dependencies(library, item, hints),
        _declarations(library, item),
        _aliases(library, item),
        _reveal(library, item),
        _evidence(evidence, item),
    )
    yield from (Fault(item.file, *problem) for problems in rules for problem in problems)
    yield from review_faults(item, evidence.of(item).reviews)


def _dependencies(library: Library, item: Item, hints: Hints) -> Iterator[Problem]:
    names = library.names
    for key in ("deps", "justified_by", "external_refs"):
        for name in getattr(item, key):
            found = names.get(name.text)
            if not isinstance(found, Item):
                what = "a reading page, not an item" if found else "not an item"
                hint = (
                    hints.name(name.text, "Write it, or take it off the list.") if not found else ""
                )
                yield name.line, "unknown-dep", f"{key} names '{name.text}', which is {what}", hint
            elif key == "deps":
                if found.draft and not item.draft:
                    hint = "Publish it, or make this item a draft too."
                    yield name.line, "draft-dependency", f"'{found.id}' is a draft", hint
                if found.provenance and found.generated:
                    message = f"it depends on '{found.id}', whose statement is AI-generated"
                    hint = "Find a source for that statement, or `allow` this warning."
                    yield name.line, "generated-dependency", message, hint
            elif key == "justified_by" and not _rests_on(library, found, item):
                message = f"'{found.id}' is said to justify this item, but does not depend on it"
                hint = f"Add '{item.id}' to its deps, or move it to this item's deps."
                yield name.line, "justification", message, hint


def _rests_on(library: Library, item: Item, other: Item) -> bool:
    return not item.is_read or any(other.id in ring for ring in rings(library.deps, [item.id]))


def undeclared(library: Library, item: Item) -> dict[str, Reference]:
    """The results that the statement, a fact or a proof cites and no list declares."""
    lists = (*item.deps, *item.justified_by, *item.forward_refs, *item.external_refs)
    declared = {item.id, *library.ids(lists)}
    found: dict[str, Reference] = {}
    for reference in item.body.references:
        to = reference.to
        cited: AnyDocument | None = None
        if reference.logical and isinstance(to, Ref) and to.target not in declared:
            cited = library.item(to.target)
        elif reference.logical and reference.place != "statement" and isinstance(to, Url):
            target = None if scheme_of(to.href) else resolve(library, to.href, item)
            cited = target.document if target else None
        if isinstance(cited, Item) and cited.id not in declared:
            found.setdefault(cited.id, reference)
    return found


def _declarations(library: Library, item: Item) -> Iterator[Problem]:
    for id, reference in undeclared(library, item).items():
        place = _PLACES.get(reference.place, reference.place)
        hint = "Add it to deps, or to forward_refs if it comes later. `porism check --fix` does so."
        message = f"{place} cites '{id}', which is not in deps"
        yield reference.to.line, "undeclared-dependency", message, hint


def _reveal(library: Library, item: Item) -> Iterator[Problem]:
    """A solution under a heading that we don't know would be published."""
    if item.draft or item.file not in library.until:
        return
    if item.reveal and not library.withheld(item):
        hint = "Put the solution under `## Solution`, which may be empty for now."
        yield 1, "front-matter", "'reveal' withholds nothing, since no solution is found", hint
    else:
        from porism.read.solutions import unclear_headings, unclear_paragraphs  # and the parser

        message = "the solution is withheld, but the text under this heading would be published"
        hint = (
            "If it is of the solution, put it under `## Solution`, with a `###` heading. If not, "
            "put it under `## Remarks`, or above `## Solution`, which may be empty."
        )
        for line in unclear_headings(item):
            yield line, "exposed-solution", message, hint
        message = "this may ask or answer, and would be published"
        hint = "If it answers, put it under `## Solution`. If it asks, add that heading below it."
        is_unsolved = item.kind == "exercise" and not library.withheld(item)
        for line in unclear_paragraphs(item.body.sections) if is_unsolved else ():
            yield line, "exposed-solution", message, hint


def _aliases(library: Library, item: Item) -> Iterator[Problem]:
    for alias in item.aliases:
        owner = library.names.get(alias.text)
        if owner and owner.id != item.id:
            what = "the id" if owner.id == alias.text else "an alias"
            message = f"the alias '{alias.text}' is {what} of {owner.file}, and links go there"
            yield alias.line, "alias-shadowed", message, "Delete the alias."


def _evidence(evidence: Evidence, item: Item) -> Iterator[Problem]:
    standing = evidence.of(item)
    for name, resolution in zip(item.lean, standing.lean, strict=True):
        if resolution.state == "unknown":
            message = f"Lean has no declaration '{name.text}'"
            yield name.line, "lean-unknown", message, resolution.hint
    if not any(review.stands for review in standing.reviews):
        hint = f"Record one: `porism review {item.id} --as verified --by NAME --verdict pass`."
        yield 1, "unreviewed", "no passing review stands for this item", hint
    if not item.provenance:
        hint = "Add `provenance: {statement: author, proof: author}`, or the values that are true."
        yield 1, "missing-provenance", "the item does not say where its text comes from", hint
