"""Ask z3 whether signs of polynomials can all hold. Its limit is a count, so answers repeat."""

from collections.abc import Sequence
from functools import cache, lru_cache, reduce
from typing import Any

from flint import fmpq

from porism.claims.verify.field import Atom, Clause, Field, Sign

RESOURCES = 300_000
MAX_DEGREE = 40

_REAL = "(then simplify purify-arith propagate-values solve-eqs simplify tseitin-cnf nlsat)"
_ANY = "(then simplify propagate-values solve-eqs fm smt)"


def impossible(field: Field, clauses: Sequence[Clause]) -> bool:
    """True only if no values of the atoms meet all the clauses."""
    clauses = [c for c in clauses if all(s.polynomial.total_degree() <= MAX_DEGREE for s in c)]
    polynomials = [sign.polynomial for clause in clauses for sign in clause]
    atoms = list(dict.fromkeys(atom for each in polynomials for atom in field.atoms_in(each)))
    linear = all(each.total_degree() <= 1 for each in polynomials)
    if not linear and _unsatisfiable(script(field, clauses, atoms, integers=False), _REAL):
        return True
    exact = linear or any(atom.integer for atom in atoms)
    return exact and _unsatisfiable(script(field, clauses, atoms, integers=True), _ANY)


def script(field: Field, clauses: Sequence[Clause], atoms: list[Atom], integers: bool) -> str:
    names = {atom: f"a{index}" for index, atom in enumerate(atoms)}
    sorts = {names[atom]: "Int" if atom.integer and integers else "Real" for atom in atoms}
    written = (" ".join(_formula(field, sign, names) for sign in clause) for clause in clauses)
    declared = "".join(f"(declare-const {name} {sort})" for name, sort in sorts.items())
    return declared + "".join(f"(assert (or false {clause}))" for clause in written)


def _formula(field: Field, sign: Sign, names: dict[Atom, str]) -> str:
    terms = field.terms(sign.polynomial)
    content = reduce(fmpq.gcd, (coefficient for coefficient, _ in terms), fmpq(0))
    total = "(+ 0"
    for coefficient, powers in terms:
        count = coefficient / content
        letters = "".join(f" {names[atom]}" * power for atom, power in powers)
        total += f" (* 1 {count if count > 0 else f'(- {-count})'}{letters})"
    total += ")"
    # A positive integer is at least 1, which the solver for real numbers can't know.
    whole = all(atom.integer for _, powers in terms for atom, _ in powers)
    above, below = (">= @ 1", "<= @ (- 1)") if whole else ("> @ 0", "< @ 0")
    options = {(0, 1): [">= @ 0"], (-1, 0): ["<= @ 0"]}.get(
        tuple(sorted(sign.signs)),  # type: ignore[arg-type]
        [(below, "= @ 0", above)[each + 1] for each in sorted(sign.signs)],
    )
    return " ".join(f"({option.replace('@', total)})" for option in options)


@cache
def _session() -> Any:
    import z3  # most derivations never need it

    context = z3.Context()
    return lambda script: z3.Z3_eval_smtlib2_string(context.ref(), script)


@lru_cache(maxsize=4096)
def _unsatisfiable(problem: str, method: str) -> bool:
    import z3

    limit = f"(set-option :rlimit {RESOURCES})"
    try:
        answer = _session()(
            f"(push){problem}{limit}(check-sat-using {method})(set-option :rlimit 0)(pop)"
        )
    except BaseException as error:
        _session.cache_clear()  # it may still hold this problem's assertions
        if not isinstance(error, z3.Z3Exception):
            raise
        return False
    return bool(answer.strip() == "unsat")


def start_afresh() -> None:
    """So that the count of resources does not depend on earlier claims."""
    _session.cache_clear()
    _unsatisfiable.cache_clear()
