"""Whatever is typed, the import ends cleanly, keeps every word, and passes `porism check`."""

import random
import re

import pytest

PIECES = r"""
    { } [ ] $ $$ \[ \] \( \) & \\ ~ _ ^ # * ` | < > - ! @ : ( ) 1. 1.1 [F1] \$ \% \{ \& \_ \par
    \item \item[ \emph \emph{ \textbf{ \texttt{ \it \footnote{ \label{a} \label{b} \ref{a}
    \eqref{b} \cref{a,b} \cite{k} \cite[ \uses{a} \proves{b} \lean{x} \section{ \subsection{
    \caption{ \' \unknown \verb|x| \url{http://a.b} \href{http://a.b}{ \hyperref[a]{ \frac \text{
    \m \o \intertext{ \tag{ \multicolumn{2}{c}{ $x$ $x$ \[x\label{b}\] \begin \end \fi
    \footnotemark \newline
"""
ENVIRONMENTS = "lemma lemma proof proof itemize enumerate quote align equation figure odd tabular"


def text(rng, words, depth=0):
    parts = []
    for _ in range(rng.randrange(1, 9)):
        roll = rng.random()
        if roll < 0.2 and depth < 4:
            name = rng.choice(ENVIRONMENTS.split())
            parts += [
                rf"\begin{{{name}}}",
                "{ll}" * (name == "tabular"),
                "{}",
                text(rng, words, depth + 1),
            ]
            parts.append(rf"\end{{{name}}}")
        elif roll < 0.45:
            words.append(f"w{len(words)}w")
            parts.append("{}{}" + words[-1])
        else:
            piece = rng.choice(PIECES.split())
            if piece.endswith("{") and depth < 4 and rng.random() < 0.9:
                piece += text(rng, words, depth + 1) + "}"
            parts.append(piece + "{}" * piece[-1].isalpha() * rng.randrange(2))
        parts.append(rng.choice(["", " ", " ", "\n", "\n\n"]))
    return "".join(parts)


@pytest.mark.parametrize("seed", range(60))
def test_random_documents(run, seed):
    rng, words = random.Random(seed), []
    body = " ".join(text(rng, words) for _ in range(4))
    files = {
        "main.tex": r"\def\m#1{[#1]}\newcommand{\o}[1][x]{#1}\bibliography{r}Start. " + body,
        "r.bib": "@book{k, title={T}}",
    }
    done = run(files, "main.tex")
    assert done.code == 0, done.output
    assert [fault for fault in done.faults() if fault["severity"] == "error"] == []
    written = "".join(path.read_text("utf-8") for path in done.root.rglob("*.md"))
    assert set(words) - set(re.findall(r"w\d+w", written + done.output)) == set()
