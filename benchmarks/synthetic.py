"""A seeded library of any size, shaped like a real one.

Items average about 4 KB, with 55 formulas and 8 dependencies. Most dependencies are near by, and
a few early results are used everywhere. Usage: synthetic.py FOLDER ITEMS [SEED]
"""

import random
import sys
from itertools import accumulate, product
from pathlib import Path

PER_PAGE, PAGES_PER_CATEGORY = 16, 24

KINDS = {"thm": 22, "lem": 19, "def": 17, "ex": 14, "cex": 9, "cor": 7, "fs": 6, "rem": 6}
COMMON = [
    "the",
    "of",
    "a",
    "is",
    "and",
    "so",
    "that",
    "by",
    "every",
    "for",
    "to",
    "in",
    "with",
    "it",
    "then",
    "as",
    "has",
    "at",
    "which",
    "since",
]
SYLLABLES = [
    "con",
    "ver",
    "gen",
    "top",
    "olo",
    "ord",
    "in",
    "al",
    "met",
    "ric",
    "com",
    "pact",
    "bas",
    "is",
    "lim",
    "set",
    "map",
    "uni",
    "for",
    "dis",
]
WORDS = COMMON + ["".join(parts) for n in (2, 3) for parts in product(SYLLABLES, repeat=n)]
FREQUENCIES = list(accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))
SYMBOLS = [*"abcfgkmnxyzABSX", r"\alpha", r"\varepsilon", r"\delta", r"\lambda", r"\mathcal{F}"]
FORMULAS = {
    "@": 42,
    r"@ \in @": 10,
    r"@ \subseteq \mathbb{R}": 5,
    "@_@(@) = @": 10,
    r"|@ - @| < \varepsilon": 6,
    r"@ \colon @ \to @": 6,
    r"\frac{@ + 1}{@^2} \le @": 5,
    r"\{ @ \in @ : @(@) > 0 \}": 5,
    r"\sum_{k=0}^{@} @_k @^k": 4,
    r"\lim_{@ \to \infty} \bigl(@_@ + @\bigr) = \sup @": 4,
    r"\int_0^1 @(t)\,dt \ge \operatorname{osc}(@, @)": 3,
}
FORMULA_WEIGHTS = list(accumulate(FORMULAS.values()))


class Author:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.count = 0
        self.results = []  # what later items can build on
        self.cited = []  # an id for each citation, so that the much used get used more

    def words(self, count):
        return " ".join(self.random.choices(WORDS, cum_weights=FREQUENCIES, k=count))

    def formula(self):
        (shape,) = self.random.choices(list(FORMULAS), cum_weights=FORMULA_WEIGHTS)
        first, *rest = shape.split("@")
        return first + "".join(f"{self.random.choice(SYMBOLS)} {part}" for part in rest).strip()

    def sentence(self, formulas):
        parts = (
            f"{self.words(self.random.randint(2, 9))} ${self.formula()}$" for _ in range(formulas)
        )
        text = ", ".join(parts)
        return f"{text[0].upper()}{text[1:]}."

    def dependencies(self):
        found = {}
        for _ in range(min(len(self.results), round(self.random.gammavariate(2.6, 3.5)))):
            chance = self.random.random()
            if chance < 0.09 or not self.cited:  # a new result, from this page or one near it
                found[self.random.choice(self.results[-PER_PAGE * 2 :])] = None
            elif chance < 0.6:  # what its neighbours use
                found[self.random.choice(self.cited[-PER_PAGE * 30 :])] = None
            else:  # the foundations
                found[self.cited[int(len(self.cited) * self.random.random() ** 1.2)]] = None
        self.cited += found
        return list(found)

    def proof(self, deps):
        facts = [f"[L{n}] {self.sentence(2)} ([[{dep}]])" for n, dep in enumerate(deps, 1)]
        count, steps = self.random.randint(3, 10), []
        for n in range(1, count + 1):
            tags = [f"L{k}" for k in range(n, len(deps) + 1, count)] + [f"step {n - 1}.1"] * (n > 1)
            lead = f"By step {n - 1}.1, this holds. " * (n % 3 == 2)
            steps.append(f"{n}.1 {lead}{self.sentence(5)} [{', '.join(tags) or 'given'}]")
        return [
            *("## Facts & Assumptions", f"**Given:** {self.sentence(2)}", *facts),
            *("## Proof", "**Proof technique:** direct.", *steps[:-1], f"{steps[-1]} ∎"),
        ]

    def item(self):
        (prefix,) = self.random.choices(list(KINDS), list(KINDS.values()))
        id, deps = (
            f"{prefix}-{self.words(3).replace(' ', '-')}-{self.count}",
            self.dependencies(),
        )
        self.count += 1
        self.results += [id] * (prefix in ("thm", "lem", "def", "cor") or not self.results)
        origin = "ai-generated" if self.random.random() < 0.02 and prefix == "ex" else "ai-altered"
        front = [
            f"title: 'On {self.words(self.random.randint(2, 12))} ${self.formula()}$'",
            f"deps: [{', '.join(deps)}]",
            f"landmark: {self.random.random() < 0.45}",
            f"proved_here: {prefix != 'rem' or self.random.random() < 0.9}",
            f"provenance:\n  statement: {origin}\n  proof: ai-generated",
            "verification:\n  audited: 2026-08-02\n"
            "  judge:\n    model: synthetic\n    verdict: pass\n    date: 2026-08-01",
            "sources:\n  references:",
            *(
                f'    - title: "{self.words(5)}"\n      url: https://example.org/{n}'
                for n in (1, 2)
            ),
        ]
        body = ["## Statement", self.sentence(5), f"$${self.formula()} = {self.formula()}$$"]
        if prefix in ("def", "rem"):
            body += [f"{self.sentence(4)} See [[{dep}]]." for dep in deps]
        else:
            body += self.proof(deps)
        if self.random.random() < 0.55:
            remarks = (
                f"- **{self.words(3)}.** {self.sentence(2)}\n  {self.words(30)}." for _ in "ab"
            )
            body += "## Remarks", "\n".join(remarks)
        return id, "---\n" + "\n".join(front) + "\n---\n\n" + "\n\n".join(body) + "\n"


def write_library(root, items, seed=0):
    author, files = Author(seed), {}
    for number, start in enumerate(range(0, items, PER_PAGE)):
        written = dict(author.item() for _ in range(min(PER_PAGE, items - start)))
        files |= {f"items/{id}.md": text for id, text in written.items()}
        summary = "\n\n".join(f"{author.sentence(3)} See [[{id}]]." for id in list(written)[:6])
        files[f"library/field-{number // PAGES_PER_CATEGORY:03}/page-{number:05}.md"] = (
            f"---\ntitle: On {author.words(4)}\nitems: [{', '.join(written)}]\n---\n\n{summary}\n"
        )
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, "utf-8")


if __name__ == "__main__":
    write_library(Path(sys.argv[1]), *map(int, sys.argv[2:]))
