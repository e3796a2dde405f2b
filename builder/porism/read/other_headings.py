"""Headings in other languages. Each is read as the English one that means the same.

They hold in every library, so that a file means one thing on any site. The lists are model-made.
"""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache

from porism.model.patterns import lazy_regex

GOES_ON = " of …"  # stands for the rest of a heading

# These may go on: "Beweis des Satzes", "Lösung zu (a)".
_OPENING = {
    "proof": "beweis, beweise, démonstration, démonstrations, preuve, preuves, demostración, "
    "demostracion, demostraciones, 证明, 證明, 证法",
    "solution": "lösung, lösungen, loesung, musterlösung, musterlösungen, lösungsvorschlag, "
    "lösungsweg, lösungsskizze, lösungsidee, corrigé, corrigés, corrige, solución, solucion, "
    "soluciones, resolución, 解答, 解法, 题解, 参考解答, 习题解答",
    "answer": "antwort, antworten, réponse, réponses, respuesta, respuestas, 答案, 参考答案",
    "hint": "hinweis, hinweise, lösungshinweis, lösungshinweise, tipp, tipps, "
    "astuce, pista, pistas, indicación, indicaciones, sugerencia, sugerencias, 提示",
    "verification": "nachweis, überprüfung, verifikation, vérification, verificación, "
    "comprobación, 验证",
    "counterexample": "gegenbeispiel, contre-exemple, contraejemplo, 反例",
    "refutation": "widerlegung, réfutation, refutación, 反驳",
}
# These are also words of English or of mathematics, so only a number or a part may follow them.
_DOUBTFUL = {
    "proof": "prueba, pruebas, 证, 另证",
    "solution": "solution, solutions, 解, 另解, 解析",
    "answer": "答",
    "hint": "indication, indications, indice",
}
_WHOLE = {
    "proof": "widerspruchsbeweis, induktionsbeweis",
    "proof sketch": "beweisskizze, beweisidee, 证明思路, 证明概要",
    "scratch": "nebenrechnung, schmierzettel, brouillon, borrador, 草稿",
    "facts": "fakten, tatsachen, faits, hechos, 事实, 已知事实",
    "assumptions": "annahmen, voraussetzungen, hypothèses, hipótesis, supuestos, suposiciones, "
    "假设, 假定",
    "remarks": "bemerkungen, anmerkungen, remarques, observaciones, comentarios, 注记, 备注, 评注",
    "references": "literatur, referenzen, références, referencias, 参考文献, 参考资料",
    "bibliography": "literaturverzeichnis, bibliografie, bibliographie, bibliografía",
    "sources": "quellen, fuentes, 来源",
    "statement": "aussage, behauptung, satz, korollar, folgerung, vermutung, beispiel, beispiele, "
    "bemerkung, algorithmus, aufgabe, aufgabenstellung, übung, frage, "
    "énoncé, définition, théorème, lemme, corollaire, axiome, exemple, exemples, remarque, "
    "algorithme, exercice, problème, "
    "enunciado, definición, teorema, lema, proposición, corolario, conjetura, axioma, ejemplo, "
    "ejemplos, observación, algoritmo, ejercicio, problema, pregunta, "
    "陈述, 定义, 定理, 引理, 命题, 推论, 猜想, 公理, 例, 例子, 算法, 习题, 练习, 题目, 问题",
}
MEANINGS = (*_OPENING, *(meaning for meaning in _WHOLE if " " not in meaning))

# "Zweiter Beweis", "Autre solution", "Idea de la demostración", "习题 2 的解答"
_BEFORE = (
    r"(?P<number>[\W\d]+|\(?[a-z]\) |[一二三四五六七八九十]+、)?"
    r"(?P<other>(?:alternativ|erst|zweit|dritt|weiter|ander|ausführlich|kurz|direkt)e[rs]? "
    r"|(?:une )?(?:autre|première|deuxième|seconde|troisième) |(?:otra|primera|segunda|tercera) "
    r"|(?:idée|esquisse|éléments|idea|esbozo|bosquejo) de (?:la )?|详细|另一种?|第.种)?"
    r"(?P<owner>.{1,40}的)?"
)
_PARTS = (
    r"aufgabe|übung|teil|frage|exercice|question|partie|problème|ejercicio|problema|apartado|parte"
    r"|pregunta|théorème|lemme|teorema|lema|proposici[oó]n|corolario"
)
# What follows in "Lösung zu Aufgabe 2", "Solution détaillée" or "解法一" leaves no doubt.
_SURE = lazy_regex(
    rf" ?(?:[\d(:,.–—-].*|[a-z]\)?|[ivx]+|[一二三四五六七八九十]|(?:anzeigen|détaillée|complète"
    rf"|alternativ[ae]|completa|detallada|propuesta)\b.*"
    rf"|(?:(?:zu[mr]?|von|de[lrs]?|du|à|al?) )+(?:la |l['’])?(?:[\d(]|[a-z]\)|{_PARTS}).*)"
)
_AND = lazy_regex(r" (?:and|und|et|y|e) |\s*[与和及]\s*")
_ALSO_ENGLISH = "solution", "solutions"
_FRENCH = lazy_regex(r" (?:d[eu]|à|détaillée|complète)\b")


def _meanings(*tables: Mapping[str, str]) -> dict[str, str]:
    pairs = (pair for table in tables for pair in table.items())
    return {word: meaning for meaning, words in pairs for word in words.split(", ")}


class OtherHeadings:
    def __init__(self, own: Mapping[str, str]) -> None:
        """`own` has the author's headings, each with one of `MEANINGS`."""
        own = {_folded(heading): meaning for heading, meaning in own.items()}
        self._whole = _meanings(_WHOLE, _OPENING, _DOUBTFUL) | own
        self._doubtful = _meanings(_DOUBTFUL).keys() - own.keys()
        opening = [word for word, meaning in self._whole.items() if meaning in _OPENING]
        self._heading = re.compile(rf"{_BEFORE}(?P<word>{_any(opening)})(?P<rest>.*)")
        answers = (w for w in opening if self._whole[w] in ("solution", "answer", "hint"))
        self.lead = re.compile(  # of a paragraph: "**Lösung.**", "Solution :", "解："
            rf"(?i)[*_【]*((?:{_any(list(answers))})(?: \(?\w\)?)?)"
            r"(?:[*_]*\s?[.:：。．]|[*_]+$|】|(?<=[\u3400-\u9fff])[*_]+\s)"
        )
        self.in_english = lru_cache(maxsize=1000)(self._in_english)

    def _in_english(self, name: str) -> str:
        """A name that is English, or has no meaning, stays as it is."""
        text = _folded(name)
        parts = [self._whole.get(part) for part in _AND.split(text)]
        if all(parts) and text not in _ALSO_ENGLISH:
            return " and ".join(filter(None, parts))
        if not (found := self._heading.fullmatch(text)):
            return name
        word, rest = found["word"], found["rest"]
        meaning, is_sure = self._whole[word], not rest or bool(_SURE.fullmatch(rest))
        if word in _ALSO_ENGLISH and not (found["other"] or _FRENCH.match(rest)):
            return name
        if found["owner"] and not re.search(r"[\d)]|题|定理|引理|推论", found["owner"]):
            is_sure = False  # "方程的解"
        if is_sure:
            return meaning
        return name if word in self._doubtful else meaning + GOES_ON


def _any(words: list[str]) -> str:
    """The longest first. One in letters ends where a word does."""
    ends = {word: r"(?![^\W\d])" * (word[-1] < "\u2e80") for word in words}
    return "|".join(re.escape(w) + ends[w] for w in sorted(words, key=len, reverse=True))


def _folded(heading: str) -> str:
    """With full-width signs as plain ones."""
    text = unicodedata.normalize("NFKC", heading).lower().replace("&", " and ")
    return " ".join(text.split()).strip("*_:.。【】 ")
