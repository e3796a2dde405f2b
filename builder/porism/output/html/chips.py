"""The row of chips and badges above an item."""

from markupsafe import Markup

from porism.checks.precheck import coverage_of, failures, passed_signs
from porism.checks.reviews import Review
from porism.model.documents import Item
from porism.model.language import Language, translatable
from porism.output.html.content import ASSETS, Content
from porism.output.html.links import kind_chip
from porism.output.html.math import tex_html
from porism.output.html.templates import render
from porism.output.queries import Queries

CHIPS_ROUTE = f"{ASSETS}/chips/"  # where no page of the author's can be
ORIGINS = {
    "literature-derived": translatable("Literature-sourced"),
    "ai-altered": translatable("AI-adapted"),
    "ai-generated": translatable("AI-generated"),
    "author": translatable("Author-written"),
    "not-supplied": translatable("Not supplied"),
    "not-applicable": translatable("Not applicable"),
}
LEAN_STATES = {
    "proved": translatable("proved"),
    "defined": translatable("defined, not proved"),
    "sorry": translatable("uses sorry"),
    "axioms": translatable("uses further axioms"),
    "stale": translatable("stale"),
    "linked": translatable("linked"),
    "unchecked": translatable("named, not checked"),
    "unknown": translatable("unknown name"),
}
_ROLES = {
    "judge": translatable("judge"),
    "verified": translatable("verified"),
    "audited": translatable("audited"),
    "sources_checked": translatable("sources checked"),
}
# Templates say these by their values.
VERDICTS = (
    translatable("pass"),
    translatable("fail"),
    translatable("undecided"),
    translatable("refuted"),
    translatable("invalid"),
)
_PARTS = {
    "statement": translatable("Statement"),
    "proof": translatable("Proof"),
    "authorship": translatable("Authorship"),
}
_EXAMPLE_PARTS = _PARTS | {
    "statement": translatable("Construction"),
    "proof": translatable("Verification"),
}


def chips(ask: Queries, item: Item) -> Markup:
    standing = ask.standing(item.id)
    parts = _EXAMPLE_PARTS if item.kind in ("example", "counterexample") else _PARTS
    lean: dict[tuple[str, tuple[str, ...]], list[str]] = {}  # names that stand alike share a chip
    for name in standing.lean:
        lean.setdefault((name.state, name.axioms), []).append(name.name)
    return render(
        "chips",
        ask.language,
        item=item,
        kind=kind_chip(item.kind, ask.language),
        provenance=[
            (parts[part], value, ORIGINS[value]) for part, value in item.provenance.items()
        ],
        precheck=standing.precheck,
        covered=coverage_of(item, standing.checks, ask.typesetter, ask.language)
        if standing.precheck
        else "",
        shown=len(passed_signs(standing.checks)),
        is_doubted=any(check.mismatches for check in standing.checks),
        failures=why_failed(ask, item.id) if standing.precheck == "fail" else "",
        reviews=[(*review, _tone(review)) for review in standing.reviews],
        roles=_ROLES,
        lean=lean,
        lean_states=LEAN_STATES,
        rests_on_unproved=ask.is_unproved(item.id),
    )


def chips_page(language: Language) -> Content:
    """What they mean. A fold on every other page loads this, or leads to it."""
    title = language.say("What the chips mean")
    return Content(CHIPS_ROUTE, title, render("chips-page", language))


def why_failed(ask: Queries, id: str) -> Markup:
    found = dict.fromkeys(failures(ask.item(id), ask.standing(id).checks))
    return render(
        "failures", ask.language, failures=found, math=lambda tex: tex_html(tex, ask.typesetter)
    )


def _tone(review: Review) -> str:
    """Green is for a review that vouches for today's text, and for no other."""
    if review.state == "stale":
        return "warn"
    if review.outcome == "fail":
        return "bad"
    is_read = review.state == "current" and not review.stamp.carried
    return "good" if review.stands and is_read else ""
