"""A solution is in the library if, and only if, the PDF has it."""

import pytest

ANSWERS = r"\usepackage{answers}\newtheorem{exercise}{Exercise}\Newassociation{solution}{S}{sol}"
OPEN = r"\Opensolutionfile{sol}[back]"
XSIM = r"\usepackage{xsim}"
SHEETS = r"\usepackage{exsheets}\newenvironment{exercise}{\begin{question}{2}}{\end{question}}"
DELAYED = r"""\usepackage[answerdelayed]{exercise}
\newenvironment{exercise}{\begin{Exercise}}{\end{Exercise}}"""
HIDDEN = r"\newtheorem{exercise}{Exercise}\newenvironment{key}{\comment}{\endcomment}"


@pytest.mark.parametrize(
    ("preamble", "opening", "ending", "is_printed"),
    [
        (ANSWERS + OPEN, "solution}", "", False),
        (ANSWERS + OPEN, "solution}", r"\input{back.tex}", True),
        (ANSWERS + OPEN, "solution}", r"\IfFileExists{back.tex}{\input{back}}{}", True),
        (ANSWERS + OPEN, "solution}", r"\Readsolutionfile{sol}", True),
        (ANSWERS + OPEN, "solution}", r"\Opensolutionfile{sol}[other]\input{other}", False),
        (XSIM, "solution}", "", False),
        (XSIM, "solution}[print]", "", True),
        (XSIM, "solution}", r"\printsolutions", True),
        (XSIM + r"\xsimsetup{solution/print=true}", "solution}", "", True),
        (XSIM + r"\xsimsetup{solution={print}}", "solution}[print=false]", "", False),
        (SHEETS, "solution}", "", False),
        (SHEETS + r"\SetupExSheets[solution]{print=true}", "solution}", "", True),
        (DELAYED, "Answer}", "", False),
        (DELAYED, "Answer}", r"\shipoutAnswer", True),
        (HIDDEN + r"\newenvironment{sol}{\begin{key}}{\end{key}}", "sol}", "", False),
        (HIDDEN + r"\def\off{\comment}\newenvironment{sol}{\off}{}", "sol}", "", False),
        (HIDDEN + r"\NewEnviron{h}{}\newenvironment{sol}{\h}{\endh}", "sol}", "", False),
        (HIDDEN + r"\newenvironment{sol}{\begin{lrbox}{\x}}{\end{lrbox}}", "sol}", "", False),
    ],
)
def test_a_solution_is_shown_as_the_pdf_would(convert, preamble, opening, ending, is_printed):
    name = opening.partition("}")[0]
    text = rf"\begin{{exercise}}\label{{a}}Q\end{{exercise}}\begin{{{opening} Seven\end{{{name}}}"
    done = convert(f"{text} After.{ending}", preamble, {"back.tex": "Stale"})
    assert ("Seven" in done.body("a"), done.front("a")["number"]) == (is_printed, "1")
    assert done.body("page") == "![[a]]\n\nAfter."
    assert done.output.count("main.tex") == done.output.count("so it is left out")


@pytest.mark.parametrize(
    ("preamble", "printing", "printed"),
    [
        (XSIM, r"\printsolutions[headings=false]", "ab"),
        (XSIM, r"\printsolutions[section=2]", "a"),
        (XSIM, r"\printsolutions[section]", "b"),
        (XSIM, r"\printsolutions[difficulty=easy]", "a"),
        (XSIM, r"\printsolutions[collection=exam]", ""),
        (XSIM, r"\printsolutionstype{exercise}", "ab"),
        (XSIM, r"\printsolutionstype{problem}", ""),
        (SHEETS.replace("{exercise}", "{exercise}[1][]"), r"\printsolutions[section={3, 4}]", "b"),
    ],
)
def test_only_the_solutions_that_are_selected(convert, preamble, printing, printed):
    text = r"""\section{A}\begin{exercise}[difficulty=easy]\label{a}Q\end{exercise}
    \begin{solution}Seven\end{solution}
    \section{B}\begin{exercise}[subtitle={$\frac12$, \emph{hard}}]\label{b}R\end{exercise}
    \begin{solution}Seven\end{solution}"""
    done = convert(text + printing, preamble)
    assert "".join(id for id in "ab" if "Seven" in done.body(id)) == printed


@pytest.mark.parametrize(("ending", "ids"), [("", "a"), (r"\printexercise{exercise}{x}", "ab")])
def test_an_exercise_that_is_not_printed(convert, ending, ids):
    text = r"""\begin{exercise}\label{a}Q\end{exercise}
    \begin{exercise}[print=false,ID=x]\label{b}R\end{exercise}\begin{solution}Seven\end{solution}"""
    done = convert(text + r"\printsolutions" + ending, XSIM)
    assert done.ids == [*ids]
    assert [id for id in ids if "Seven" in done.body(id)] == [*ids[1:]]


def test_a_solution_that_is_put_aside_takes_no_equation_number(convert):
    equation = r"\begin{equation}x\end{equation}"
    text = rf"\begin{{exercise}}Q\end{{exercise}}\begin{{solution}}{equation}\end{{solution}}"
    done = convert(text + equation, XSIM)
    assert r"\tag{1}" in done.body("page")
    assert "prints this part of 'the solutions'" in done.output


def test_kinds_and_keys_of_xsim(convert):
    preamble = r"""\usepackage{xsim}
    \DeclareExerciseType{p}{exercise-env=task, solution-env=reply, exercise-name=Problem}
    \xsimsetup{task/the-counter=P\arabic{task}}"""
    text = r"\begin{task}[ID=x,subtitle={Odd, even},points=3]\label{a}Q\end{task}"
    done = convert(text + r"\begin{reply}Seven\end{reply}", preamble)
    front = done.front("a")
    assert (front["kind"], front["title"], front["number"]) == ("problem", "Odd, even", "P1")
    assert done.body("a").endswith("(3) Q")


def test_the_exercise_package(convert):
    text = r"""\begin{Exercise}[label=a,number=9,origin=Euler]Q\Question Why?\end{Exercise}
    \begin{ExerciseList}\Exercise[label=b]R\Answer Seven\Exercise[label=c]S\end{ExerciseList}"""
    done = convert(text, r"\usepackage{exercise}")
    assert [done.front(id)["number"] for id in "abc"] == ["9", "1", "2"]
    assert done.body("a").endswith("(Euler) Q\n\n1\\. Why?")
    assert done.body("b").endswith("R\n\n## Answer\n\nSeven")
    assert "main.tex" not in done.output


@pytest.mark.parametrize(("options", "is_printed"), [("", False), ("[answers]", True)])
def test_the_answers_of_an_exam(run, options, is_printed):
    text = rf"""\documentclass{options}{{exam}}\begin{{document}}\begin{{questions}}
    \question\label{{a}} \fillin[Seven] \begin{{choices}}\choice x \CorrectChoice y\end{{choices}}
    \begin{{solutionorbox}}[1in]Eight\end{{solutionorbox}}
    \question\label{{b}} Next\end{{questions}}\end{{document}}"""
    done = run({"main.tex": text}, "main.tex")
    assert [each in done.body("a") for each in ("Seven", "✓", "Eight")] == [is_printed] * 3
    assert done.ids == ["a", "b"]


def test_text_for_other_readers_or_in_a_box(convert):
    preamble = r"\usepackage[student]{optional}\usepackage{versions}\excludeversion{key}"
    text = r"""\opt{teacher}{1}\opt{all,student}{a}\processifversion{key}{2}\savebox{\x}[1cm]{3}%
    \begin{lrbox}{\y}4\end{lrbox}\begin{lrbox}{\z}b\end{lrbox}\usebox{\z}"""
    assert convert(text, preamble + r"\newsavebox\x\newsavebox\y\newsavebox\z").body("page") == "ab"


@pytest.mark.parametrize(
    "solution",
    [
        r"\begin{solution}Seven\end{solution}",
        r"\begin{answer}[1in]Seven\end{answer}",
        r"\begin{solutionbox}{2cm}Seven\end{solutionbox}",
        r"\solution{Seven}",
    ],
)
def test_a_solution_that_an_unread_package_may_hide_is_left_out(convert, solution):
    text = rf"\begin{{exercise}}\label{{a}}Ask.{solution}\end{{exercise}}Next."
    done = convert(text, r"\usepackage{graphicx,coursework}")
    assert "Seven" not in done.body("a") and "Next." in done.body("page")
    assert "may be hidden by a package that is not read (coursework)" in done.output


def test_a_wrapper_may_ask_for_those_solutions(run):
    main = r"""\documentclass{coursework}\begin{document}\section{Page}
    \begin{exercise}\label{a}Ask.\end{exercise}\begin{solution}Seven\end{solution}\end{document}"""
    done = run(
        {"main.tex": main, "all.tex": r"\newenvironment{solution}{}{}\input{main}"}, "all.tex"
    )
    assert done.body("a").endswith("## Solution\n\nSeven")
