"""Commands of KaTeX, amsmath, amssymb and mathtools that math-core lacks or sets badly, written
as macros over those that it has."""

from functools import cache

from porism.tex.expansion import parse_macro
from porism.tex.macros import Macro, Parameter

_SYNONYMS = {
    "": "allowbreak nobreak qedhere displaybreak protect global long noexpand expandafter relax "
    "nonumber notag hfill hfil centering xspace leavevmode DOTSB DOTSI DOTSX mathnormal vcenter",
    r"\ldots": "dotsc dotso dotsx hdots mathellipsis",
    r"\cdots": "dotsb dotsm dotsi",
    r"\text": "hbox mbox",
    r"\mathbb": "mathbbm mathds",
    r"\boldsymbol": "pmb",
    r"\mathsf": "mathsfit",
    r"\cdot": "sdot centerdot",
    r"\int": "intop",
    r"\mid": "shortmid",
    r"\nmid": "nshortmid",
    r"\parallel": "shortparallel",
    r"\nparallel": "nshortparallel",
    r"\square": "qed qedsymbol",
    r"\\": "cr newline",
    r"\mathllap{\text{#1}}": "llap",
    r"\mathrlap{\text{#1}}": "rlap",
    r"\mathclap{\text{#1}}": "clap",
    r"{}^{#1}\!/\!_{#2}": "nicefrac sfrac",
}
_BODIES = {
    "substack": r"\begin{subarray}{c}#1\end{subarray}",
    "varlimsup": r"\mathop{\overline{\mathrm{lim}}}",
    "varliminf": r"\mathop{\underline{\mathrm{lim}}}",
    "varinjlim": r"\mathop{\underrightarrow{\mathrm{lim}}}",
    "varprojlim": r"\mathop{\underleftarrow{\mathrm{lim}}}",
    "smallint": r"\mathop{\textstyle\int}\nolimits",
    "smallsetminus": r"\setminus",
    "smallfrown": r"\frown",
    "smallsmile": r"\smile",
    "thickapprox": r"\approx",
    "thicksim": r"\sim",
    "varpropto": r"\propto",
    "varvdots": r"\vdots",
    "ordinarycolon": ":",
    "mapsfrom": r"\mathrel{↤}",
    "longmapsfrom": r"\mathrel{⟻}",
    "operatornamewithlimits": r"\operatorname*",
    "underbar": r"\underline{\text{#1}}",
    "centernot": r"\not",
    "strut": r"\mathstrut",
    "lefteqn": r"\mathrlap{#1}",
    "MoveEqLeft": r"\kern2em&\kern-2em",
    "splitfrac": r"\begin{multlined}#1\\#2\end{multlined}",
    "enskip": r"\enspace",
    "overlinesegment": r"\overline",
    "underlinesegment": r"\underline",
    "textcopyright": r"\text{©}",
    "textsuperscript": r"\ensuremath{{}^{\text{#1}}}",
    "textsubscript": r"\ensuremath{{}_{\text{#1}}}",
    "TeX": r"\text{TeX}",
    "LaTeX": r"\text{LaTeX}",
    "KaTeX": r"\text{KaTeX}",
    "fbox": r"\boxed{\text{#1}}",
    "shortintertext": r"\intertext",
    "cancelto": r"\cancel{#2}^{#1}",
    # A formula never carries attributes, so these keep only what they show.
    "htmlClass": "#2",
    "htmlData": "#2",
    "htmlId": "#2",
    "htmlStyle": "#2",
}
_DROPPED = "label vspace noalign leftroot uproot"  # each with its argument
_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau phi "
    "chi psi omega"
)


@cache
def supplied() -> dict[str, Macro[str]]:
    bodies = {name: body for body, names in _SYNONYMS.items() for name in names.split()} | _BODIES
    macros = {f"\\{name}": parse_macro(body) for name, body in bodies.items()}
    macros[r"\texorpdfstring"] = Macro(["#", "1"], (Parameter(), Parameter()))
    macros |= {f"\\{name}": Macro([], (Parameter(),)) for name in _DROPPED.split()}
    macros |= {f"\\up{name}": parse_macro(rf"\mathrm{{\{name}}}") for name in _GREEK.split()}
    macros[r"\bgroup"], macros[r"\egroup"] = Macro(["{"]), Macro(["}"])
    return macros
