"""What a file's front matter and body say, gathered in its document."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from porism.faults import RULES, Fault, did_you_mean
from porism.model.documents import (
    AnyDocument,
    Category,
    Item,
    Name,
    Ordinary,
    Page,
    Part,
    Pathway,
    Source,
)
from porism.model.nodes import Embed, Prose, Section
from porism.model.numbering import NO_NUMBER, NUMBER
from porism.model.patterns import lazy_regex
from porism.model.settings import Settings, kind_name
from porism.read import drafts, yaml_tree
from porism.read.body import read_body
from porism.read.digest import digests
from porism.read.digest_v1 import v1_statement_digest, v1_text_digest
from porism.read.fields import FALSE, TRUE, Fields
from porism.read.files import Unreadable
from porism.read.headings import slug
from porism.read.hosting import EVERYTHING
from porism.read.keys import CHOICES, INNER_KEYS, KEYS, LISTS
from porism.read.names import alias_problem, id_problem, kind_of, readable
from porism.read.ordinary import left_by, scan_ordinary
from porism.read.reading import Reading
from porism.read.salvage import salvage
from porism.read.scanner import Scan
from porism.read.sections import as_headed
from porism.read.solutions import reveal_of
from porism.read.spans import read_phrase, unchecked_marks
from porism.read.stamps import read_stamps
from porism.read.structure import structure_faults
from porism.read.terms import defined_terms
from porism.read.text import plain_text
from porism.read.titles import emphasised
from porism.read.urls import refuse_url, scheme_of
from porism.read.vocabulary import vocabulary_of
from porism.tex import Typesetter

_PART_NUMBER = lazy_regex(r"^(?:part-)?(?:\d+|[ivx]+)-(?=\D)")  # of a slug: "Part 2: Limits"


class DocumentParser:
    def __init__(self, empty: AnyDocument, text: str, typesetter: Typesetter) -> None:
        self.empty, self.file, self.typesetter = empty, empty.file, typesetter
        self.text = text
        self.faults: list[Fault] = []
        front, nodes = yaml_tree.FrontMatter("", 1, text, 1), {}
        self.broken = self.is_left = False
        try:
            front = yaml_tree.split(text, self.file)
            nodes = yaml_tree.parse(front, self.file)
        except Unreadable as error:
            self.broken = True
            if not isinstance(empty, Ordinary):
                self.faults.append(error.fault)
            nodes = salvage(text)
        if isinstance(empty, Ordinary):  # its other keys are the host's
            self.is_left = EVERYTHING in left_by(front.text, empty.left)
            ours = () if self.is_left else filter(drafts.bears_on_hiding, nodes)
            nodes = {key: nodes[key] for key in ours}
        self.fields = Fields(nodes, front, self.file, self.faults)
        start = len(text) - len(front.body)
        if isinstance(empty, Ordinary):
            self.empty = replace(empty, left=left_by(front.text, empty.left))
            self.scan = scan_ordinary(text, start, self.empty.left)
        else:
            self.scan = Scan(text, start)

    def read(self, settings: Settings, solutions: bool) -> AnyDocument:
        empty, fields = self.empty, self.fields
        vocabulary = vocabulary_of(settings)
        reading = Reading(self.scan, self.file, self.typesetter, self.faults, vocabulary=vocabulary)
        if isinstance(empty, Item):
            reading.kind = self.kind(settings.all_kinds)
        elif isinstance(empty, Page):  # its items' ids are anchors too
            reading.embeds = True
            reading.taken.update(span.text for span in self.scan.spans if span.kind == "embed")
            reading.taken.update(n.text for key in ("items", "examples") for n in fields.names(key))
        elif isinstance(empty, Ordinary):
            self.faults += unchecked_marks(self.scan, self.file)
        title, status = self.title(fields, "title"), self.status()
        reveal = reveal_of(fields, applies=isinstance(empty, (Item, Page)))
        if not solutions:
            proves = reading.kind == "exercise" or (reveal and isinstance(empty, Item))
            reading.withholds = "proofs" if proves else "solutions"
        body, sections = read_body(reading, title)
        document = replace(
            empty,
            title=title or empty.title,
            status=status,
            draft=self.is_draft(status),
            is_read=not self.broken or isinstance(empty, Ordinary),
            body=body,
            reveal=reveal,
            allow=tuple(self.allowed()),
        )
        if document.is_read and not (document.draft or status == "draft" or self.is_left):
            left = document.left if isinstance(document, Ordinary) else ()
            self.faults += drafts.doubts(fields, self.scan, sections, left)
        if isinstance(document, Item):
            document = self.digested(self.item(document, reading.kind), title, sections, reading)
            if document.kind == "definition":
                document = replace(document, terms=defined_terms(sections))
            self.faults += structure_faults(document, sections)
        elif isinstance(document, Page):
            document = self.page(document)
        elif isinstance(document, Pathway):
            fields.expect(KEYS[Pathway])
            document = replace(document, parts=tuple(self.parts(sections)))
        elif isinstance(document, Category):
            fields.expect(KEYS[Category])
            document = replace(document, number=self.number().text.removeprefix(NO_NUMBER))
        return replace(document, faults=tuple(dict.fromkeys(self.faults)))

    def title(self, fields: Fields, key: str) -> Prose:
        return emphasised(self.phrase(fields.phrase(key), fields.line(key)))

    def phrase(self, text: str, line: int) -> Prose:
        return read_phrase(text, line, self.file, self.typesetter, self.faults)

    def status(self) -> str:
        fields = self.fields
        if isinstance(self.empty, Ordinary):  # the host has statuses of its own
            if drafts.says_draft(fields.nodes, "publish"):  # even where a blog builds its drafts
                return "draft"
            typed = (node for key, node in fields.nodes.items() if key.lower() == "status")
            return next((str(node.value).lower() for node in typed), "")
        return fields.choice("status", CHOICES["status"])

    def is_draft(self, status: str) -> bool:
        """On an ordinary page, the site decides what the status means."""
        by_status = status == "draft" and not isinstance(self.empty, Ordinary)
        return by_status or drafts.says_draft(self.fields.nodes)

    def allowed(self) -> Iterator[str]:
        for code in self.fields.names("allow"):
            if code.text in RULES:
                yield code.text
            else:
                hint = did_you_mean(code.text, RULES)
                self.fields.report(code.line, "bad-value", f"'{code.text}' is not a rule", hint)

    def check_id(self, key: str) -> None:
        id, given = self.empty.id, self.fields.word(key)
        if problem := id_problem(id):
            self.fields.report(
                1, "bad-value", f"'{id}' can't be an id: {problem}", "Rename the file."
            )
        elif given and given != id:
            message = f"'{key}' is '{given}', but the file's name makes it '{id}'"
            hint = f"Delete the '{key}' line, or make the two agree."
            self.fields.report(self.fields.line(key), "id-mismatch", message, hint)

    def page(self, page: Page) -> Page:
        self.fields.expect(KEYS[Page])
        self.check_id("page")
        embeds = [r.to for r in page.body.references if isinstance(r.to, Embed)]
        return replace(
            page,
            items=self.fields.names("items"),
            examples=self.fields.names("examples"),
            aliases=tuple(a for a in self.fields.names("aliases") if not alias_problem(a.text)),
            embedded=tuple(Name(embed.target, embed.line) for embed in embeds),
            number=self.number(),
            is_section=self.fields.word("kind") == "section",
        )

    def number(self) -> Name:
        """As typed, so that 2.10 is not 2.1."""
        typed, line = self.fields.word("number"), self.fields.line("number")
        if typed.lower() in (NO_NUMBER, *FALSE):
            return Name(NO_NUMBER, line)
        if typed and (typed.lower() in TRUE or not NUMBER.fullmatch(typed)):
            hint = "Write one such as 2.3, A.1 or 4b, with no kind before it, or else `none`."
            self.fields.report(line, "bad-value", f"'{typed}' can't be a number", hint)
            typed = ""
        return Name(typed, line)

    def parts(self, sections: Sequence[Section]) -> Iterator[Part]:
        """A brief is headed by its part's name or title, perhaps after a number."""

        def key(heading: Prose) -> str:
            return slug(plain_text(heading, self.typesetter))

        parts = []
        for node in self.fields.entries("parts"):
            part = self.fields.mapping(node, "parts", INNER_KEYS["parts"])
            name = part.word("part")
            parts.append(
                Part(name, self.title(part, "title") or readable(name), part.names("pages"))
            )
        named = {key(p.title): p for p in parts} | {slug(p.name): p for p in parts}
        keys = {section.anchor: key(section.heading) for section in sections if section.anchor}
        owners = {a: named.get(k) or named.get(_PART_NUMBER.sub("", k)) for a, k in keys.items()}
        return (replace(p, briefs=tuple(a for a in owners if owners[a] is p)) for p in parts)

    def item(self, item: Item, kind: str) -> Item:
        fields = self.fields
        fields.expect(KEYS[Item])
        self.check_id("id")
        lists: dict[str, Any] = {key: fields.names(key) for key in LISTS}
        for alias in lists["aliases"]:
            if problem := alias_problem(alias.text):
                fields.report(
                    alias.line, "bad-value", f"'{alias.text}' can't be an alias: {problem}"
                )
        lists["aliases"] = tuple(
            alias for alias in lists["aliases"] if not alias_problem(alias.text)
        )
        return replace(
            item,
            kind=kind,
            short=self.title(fields, "short"),
            number=self.number(),
            pipeline=fields.word("origin").lower() == "pipeline",
            provenance=self.provenance(),
            proved_here=fields.flag("proved_here", True),
            landmark=fields.flag("landmark", False),
            strategy=fields.word("proof_strategy").lower().rstrip("."),
            stamps=tuple(read_stamps(fields)),
            sources=tuple(self.sources()),
            **lists,
        )

    def digested(
        self, item: Item, title: Prose, sections: Sequence[Section], reading: Reading
    ) -> Item:
        """Only what its own pins need, and what can't be made later from the tree."""
        node = self.fields.nodes.get("title")
        typed = " ".join(node.value.split()) if node and isinstance(node.value, str) else ""
        kind, scan, typesetter = item.kind, self.scan, self.typesetter
        item = replace(item, has_title=bool(title))
        versions = {stamp.pin_version for stamp in item.stamps}
        if versions & {"v2", "v3"}:
            text, statement = digests(kind, title, sections, typesetter)
            item = replace(item, text_digest=text, statement_digest=statement)
        if reading.is_translated:
            now, (scan, sections) = sections, self.in_english(kind, is_first=False)
            new, old = (digests(kind, title, each, typesetter) for each in (now, sections))
            item = replace(item, v2_digests=old if old != new else None)
        if scan.departs:
            scan, sections = self.in_english(kind, is_first=True)
        if "v1" in versions:
            item = replace(item, v1_text_digest=v1_text_digest(kind, typed, scan, typesetter))
        stated = v1_statement_digest(kind, typed, scan, as_headed(sections), typesetter)
        return replace(item, v1_statement_digest=stated)

    def in_english(self, kind: str, is_first: bool) -> tuple[Scan, Sequence[Section]]:
        """The text as it was read when only English words had a meaning."""
        scan = Scan(self.text, len(self.text) - len(self.fields.front.body), is_first=is_first)
        return scan, read_body(Reading(scan, self.file, self.typesetter, [], kind))[1]

    def kind(self, kinds: dict[str, str]) -> str:
        fields, typed = self.fields, kind_name(self.fields.word("kind"))
        by_prefix = kind_of(self.empty.id, kinds)
        if typed:
            abbreviated = next((kind for kind, prefix in kinds.items() if prefix == typed), None)
            return abbreviated or fields.choice("kind", kinds) or by_prefix or "remark"
        if not by_prefix and not self.broken:
            hint = (
                "Add a line such as `kind: theorem`, or start the name with a prefix such as thm-."
            )
            fields.report(
                1, "bad-value", f"the name '{self.empty.id}' does not tell its kind", hint
            )
        return by_prefix or "remark"

    def provenance(self) -> dict[str, str]:
        parts = self.fields.within("provenance", INNER_KEYS["provenance"])
        values = {part: parts.choice(part, CHOICES[part]) for part in INNER_KEYS["provenance"]}
        if not any(values.values()):
            values = {"authorship": self.fields.choice("authorship", CHOICES["authorship"])}
        return {part: value for part, value in values.items() if value}

    def sources(self) -> Iterator[Source]:
        sources = self.fields.within("sources", INNER_KEYS["sources"])
        for group in INNER_KEYS["sources"]:
            for node in sources.entries(group):
                if isinstance(node.value, str):
                    title = self.phrase(sources.phrase_of(node, group), node.line)
                    yield Source(title, node.line, group == "scraped")
                    continue
                source = sources.mapping(node, group, INNER_KEYS[group])
                url = self.web_address(source)
                title = self.title(source, "title") or self.phrase(url, node.line)
                if not title:
                    hint = "Give it a 'title'. Put a bare title that holds ': ' in single quotes."
                    source.report(node.line, "bad-value", "this source has no title", hint)
                line = source.line("url") if url else node.line
                locator, license = source.phrase("locator"), source.phrase("license")
                yield Source(title, line, group == "scraped", url, locator, license)

    def web_address(self, source: Fields) -> str:
        url, line = source.word("url"), source.line("url")
        if fault := refuse_url(url, self.file, line):
            self.faults.append(fault)
        elif url and not scheme_of(url):
            source.report(
                line, "bad-value", f"'{url}' is not a web address", "Start it with https://."
            )
        else:
            return url
        return ""
