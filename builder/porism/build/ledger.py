"""What the last build made, and the answers that it made each thing from.

An answer goes by its fingerprint. A thing is still right if none of its answers has changed.
"""

from array import array
from collections.abc import Callable, Iterable, Mapping
from itertools import islice

from msgspec import Raw, Struct, msgpack

from porism.output.tracking import Answer, Arguments, Tracker, fingerprint, recorded


class _Question(Struct, array_like=True, gc=False):
    asked: Raw  # the query and its arguments. Few are asked again, so they stay packed
    reads: bytes  # fingerprints, packed: a large site has millions


class _Product(Struct, array_like=True, gc=False):
    value: bytes
    reads: bytes


class Records(Struct, array_like=True):
    constants: int
    answers: dict[int, _Question] = {}  # each after those that it reads
    products: dict[str, _Product] = {}


_RECORDS = msgpack.Decoder(Records)
_ASKED = msgpack.Decoder(tuple[str, Arguments])


class _Noted(dict[Answer, int]):
    """Each answer's fingerprint. The first use of one adds its question to `questions`."""

    def __init__(self, questions: dict[int, _Question]) -> None:
        self._questions = questions

    def __missing__(self, answer: Answer) -> int:
        self[answer] = key = answer.fingerprint
        if key not in self._questions:
            asked = Raw(msgpack.encode((answer.query, answer.arguments)))
            self._questions[key] = _Question(asked, self.all(answer.reads))
        return key

    def all(self, answers: Iterable[Answer]) -> bytes:
        return array("Q", map(self.__getitem__, answers)).tobytes()


class Ledger:
    def __init__(self, tracker: Tracker, saved: bytes | None) -> None:
        """Starts with what is still right of a ledger that was saved."""
        self._constants = fingerprint(tracker.constants)
        self._answers: dict[int, _Question] = {}
        self._products: dict[str, _Product] = {}
        self._noted = _Noted(self._answers)
        old = _RECORDS.decode(saved) if saved else None
        if not old or old.constants != self._constants:
            return
        changed: set[int] = set()

        def holds(reads: bytes) -> bool:
            """What read nothing came from outside, so it may have changed."""
            return bool(reads) and changed.isdisjoint(array("Q", reads))

        for key, question in old.answers.items():
            if holds(question.reads):
                self._answers.setdefault(key, question)
                continue
            now = tracker.answer(*_ASKED.decode(question.asked))
            if now and now.fingerprint == key:
                self._noted.all([now])
            else:
                changed.add(key)
        self._products = {name: made for name, made in old.products.items() if holds(made.reads)}

    def recall(self, name: str) -> bytes | None:
        """What was made under this name, if it is still right."""
        product = self._products.get(name)
        return product.value if product else None

    def make(self, name: str, work: Callable[[], bytes]) -> bytes:
        reads: set[Answer] = set()
        value = recorded(reads, work)
        self._products[name] = _Product(value, self._noted.all(reads))
        return value

    def make_apart(self, jobs: Mapping[str, Callable[[], bytes]]) -> bytes:
        """In a worker, whose ledger is a copy. Gives what the original must `add`."""
        known = len(self._answers)
        for name, work in jobs.items():
            self.make(name, work)
        new = list(islice(reversed(self._answers.items()), len(self._answers) - known))
        products = {name: self._products[name] for name in jobs}
        return msgpack.encode(Records(self._constants, dict(new[::-1]), products))

    def add(self, made: bytes) -> None:
        records = _RECORDS.decode(made)
        self._answers |= records.answers
        self._products |= records.products

    def saved(self, names: Iterable[str]) -> bytes:
        """With only these things."""
        products = {name: self._products[name] for name in names}
        return msgpack.encode(Records(self._constants, self._answers, products))
