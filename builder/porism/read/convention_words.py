"""How a text sets a convention. The patterns read one sentence, with its formulas as plain text
between dollar signs, and are compiled on first use. The lists are model-made.
"""

from typing import NamedTuple

from porism.model.conventions import Topic


class Rule(NamedTuple):
    topic: Topic
    keys: str  # with | between them. A text that has none of them, in lower case, has no match
    pattern: str
    is_local: bool = False  # it holds as a hypothesis does, and not for the whole text


class Sign(NamedTuple):
    topic: Topic
    formula: str  # the sign, with letters or dots for its arguments
    words: str  # or what it is called
    name: str  # its usual meaning


THROUGHOUT = (
    r"\b(?:throughout|from now on|henceforth|hereafter|in what follows|everywhere|always|above|"
    r"(?:all|every) (?:the |our )?(?:arithmetic|calculation|computation|equ|sum|operation)\w*|"
    r"in this (?:item|section|chapter|proof|example|exercise|note|course|lecture))"
)
DENIED = r"(?:\b(?:not|never|rather than|instead of)|n['’]t) (?:(?:use|work|measured?|in|to) )*$"

_WORD = r"(?:[\w'’-]+|\$[^$]*\$)"
_NEAR = r"[^.;]{0,80}?"
_LOG = r"(?:\blog(?:s|arit\w*)?(?![a-z_₀-₉])|对数)"
_BASE = (
    r"(?:(?:\b(?:base|basis)[ -](?:is |of )?|(?<=\bto )base )"
    r"(?:\$?(?:\d+|[a-df-z]|two|ten|deux|dix|dos|diez|zwei|zehn)\b\$?)|\b(?:any|some|fixed|"
    r"same) base|以[^，。]{1,8}为底)"
)
_NOT_ANGLES = "(?:polynomial|vertex|vertices|graph|Celsius|Fahrenheit)"
_RING = r"\$[^$]*?(?:[ℤZ] ?(?:/|_|[₀-₉ₙₚₘ])|[𝔽F](?:_|[₂-₉ₚ])|𝔽₁|GF ?\()[^$]*\$"
_MODULO = r"\$?\(?\bm[oó]d(?:ulo)?\b\.? ?\$?\w*\)?\$?"
_WORKS = (
    r"(?:work|comput|calculat|count|reduc|arithmeti|operation|addition|multiplication|sums\b|"
    r"products\b|everything|all\b|equalit|equation|numbers\b|integers\b|taken|understood|read\b|"
    r"rechne|gerechnet|calcul|travaill|trabaja)\w*"
)

# "For negative x", "when x is negative", "now let x be negative".
_OPENS = (
    r"\b(?:for|when|whenever|if|where|suppose|assume|let|take|consider|with|at|on|case|"
    r"für|wenn|falls|pour|si|para)\b"
)


def _range(topic: Topic, keys: str, adjectives: str = "") -> Rule:
    words = f"(?:{adjectives or keys})"
    said_of = (
        r"(?:\$(?P<letter>[^\W\d])\$|\$[^$]*\$ and \$[^$]*\$|it|they|both|(?:the|both) \w+)"
        r" (?:now )?(?:is|are|be|were|becomes?|ist|est|es|"
        rf"to be) (?:\w+ ){{0,2}}?(?<!not ){words}\b"
    )
    before = (
        rf"(?:[a-z]+ ){{0,3}}?{words}(?: [a-z]+){{0,2}} "
        r"\$(?P<letter_after>[^\W\d])(?:\$|(?= :?= ))|"
        rf"(?:[a-z]+ ){{0,3}}?{words} (?:value|number|argument|input|real|integer|one|case|side|"
        rf"axis|half|time|part|\$)[\w-]*|(?:now )?\$(?P<letter_before>[^\W\d])\$ {words}\b"
    )
    pattern = (
        rf"(?:{_OPENS} (?:that |now )?(?:{said_of}|{before})|\bin the {words} case|^{words} \w+:?$|"
        rf"\binclud\w+ (?:\$\w\$ )?{words}\b)"
    )
    return Rule(topic, keys, pattern, True)


RULES = (
    Rule(
        "degrees",
        "deg|grad|角度|°|gon|turn|circle|right angle|sin|cos|tan",
        r"\b(?:(?:in|use|using|uses) degrees\b(?! (?:of|\$|\d|at|up|less|greater|above|below))|"
        r"degree (?:mode|measure)|(?:im )?Gradmaß|in Grad\b|en degrés|en grados|"
        r"in (?:gradians|grads|gons?|turns)\b)|角度制|以度为单位|\bin \$?°|"
        r"(?<![\d$] )(?<!not )(?<! in )\bdegrees\b(?! (?:of|at|to radians|\$|"
        rf"\d))(?!{_NEAR}{_NOT_ANGLES})|\(deg\)|(?-i:\bDEG\b)|"
        r"\b(?:turn|circle|revolution|right angle) (?:is|has|measures) \$?(?:360|400|"
        r"90)\$?(?![°\w$]| deg)|"
        r"\$(?:sin ?\(?90|cos ?\(?180|tan ?\(?45|sin ?\(?30|cos ?\(?60)\)? = -?1(?:/2)?\$",
    ),
    Rule(
        "an angle",
        "degree|grad|degré|度|°",
        r"\$?\w+\$?(?:[ -](?:degrees|grad|degrés|grados)\b| ?[°度])",
    ),
    Rule(
        "base",
        "log|对数|bits|decibel",
        rf"{_LOG}{_NEAR}{_BASE}|{_BASE}{_NEAR}{_LOG}|{_LOG}\$? ?(?:x\$? )?(?:=|:=|"
        r"≔) ?(?:log[_₀-₉]+|l[gbd]\b)|"
        r"\$log ?\(?(?:10|2)\)? = 1\$|"
        r"\b(?:common|binary|decimal|decadic|denary|briggs\w*|dyadic|discrete|iterated|"
        r"dekadische\w*)"
        rf" {_LOG}|(?:zehner|zweier)logarithm\w+|{_LOG} (?:\w+ ){{0,2}}(?:common|binary|décima|"
        r"decima|binai|binari)\w*|"
        r"常用对数|\b(?:in (?:bits|decibels)|bits? of (?:information|entropy))\b",
    ),
    Rule(
        "base",
        "base",
        r"\b(?:work\w*|take\w*|use|using) (?:in |to |with )?(?:the )?base[ -]\$?(?:10|2|ten|two)\b",
    ),
    Rule(
        "legendre",
        "legendre|jacobi|kronecker|quadratic|勒让德|雅可比",
        r"\b(?:Legendre|Jacobi|Kronecker)(?:['’]s)?[ –-]+(?:\w+ ){0,2}(?:symbol|notation|"
        r"bracket)\w*|"
        r"s[yí]mbol\w* (?:de|of) (?:Legendre|Jacobi)|quadratic (?:character|(?:non-?)?residue|"
        r"reciprocity)\w*|勒让德符号|雅可比符号",
    ),
    Rule(
        "residues",
        "mod|mód|模",
        rf"\b{_WORKS}(?: {_WORD}){{0,4}}?(?<!congruent) {_MODULO}|^\W*{_MODULO}|"
        rf"\$[^$]*[=≠][^$ ]* [^$]*\$,? {_MODULO}|"
        r"\bmodular arithmetic|模\s*\$?\w+\$?\s*(?:运算|意义|下)",
        True,
    ),
    Rule(
        "residues",
        "ℤ|𝔽|z/|z_|gf|f_|f₂|f₃|fₚ|z₂|z₃|zₙ|zₚ",
        r"\b(?:(?:field|ring) (?:is|be)|in|over|inside|within|über|dans|sur|en|sobre|"
        rf"elements? of) (?:the (?:\w+ ){{1,2}})?{_RING}|"
        rf"\b(?:let|take|put) (?:\$\w\$ be (?:the \w+ )?|(?=\$\w :?= )){_RING}|在\s*{_RING}",
        True,
    ),
    Rule(
        "residues",
        "char|carac|特征|field|ring|clock|körper|corps|cuerpo",
        r"\b(?:characteristic|Charakteristik|caractéristique|característica)(?: is)? "
        r"(?:\$?(?:[1-9]\d*|[pq])\b\$?|two|three|five|seven)|\b(?:positive|prime|finite|non-?zero|"
        r"any|"
        r"arbitrary) characteristic|\$char\W*\w+\W* = [1-9p][^$]*\$|特征为?\s*\$?[1-9p]\$?|"
        r"\b(?:in|over|be|is) (?:an?|the|any|every) (?:(?:finite|Galois|binary|prime) field|"
        r"Boolean ring|"
        r"(?:field|ring) (?:with|of) (?:\S+ elements|order \S+)|\S+-element field)|"
        r"\bclock arithmetic|\bon an? (?:\S+ )?clock|endliche\w Körper|corps fini|cuerpo finito",
        True,
    ),
    Rule(
        "residues",
        "wrap| = 0|digit",
        r"\bwraps? (?:a)?round|\bonly the (?:last|final|units) digit|"
        r"\b(?:suppose|assume|where|with|in which|convention)(?: that)? \$(?:[2-9]|1\+1) = 0\$",
        True,
    ),
    Rule("+", "xor|carr", r"\b(?:is|by|as|means) (?:\w+ )?xor\b|\bwithout carr(?:y|ying|ies)\b"),
    Rule(
        "floor", "round|nearest", r"(?:floor|⌊)[^.;]{0,60}?\b(?:towards? (?:zero|\$?0)|nearest)\b"
    ),
    Rule(
        "arithmetic",
        "tropical|plus|boolean|float|precision|bit|ordinal|cardinal|quaternion|nim|xor|round|satur",
        r"\b(?:tropical(?:ly)?|(?:max|min)[ -]plus|Boolean (?:arithmetic|algebra|semiring|sum|"
        r"addition)|"
        r"floating[ -]point|(?:double|single)[ -]precision|\w+\$?-bit (?:\w+ )?(?:arithmetic|"
        r"integers|words)|"
        r"(?:ordinal|cardinal|nim|saturating)[ -](?:arithmetic|addition|sum|product|"
        r"multiplication)|"
        r"(?:in|over|are|be) (?:the )?quaternions|round\w+ (?:\w+ ){0,5}(?:each|every) (?:step|"
        r"operation))",
        True,
    ),
    Rule(
        "arithmetic",
        "base|binary|octal|hexadec|ternary",
        r"\b(?:(?:numerals?|numbers|digits|integers|everything|written|writing|work\w*|count\w*)"
        r"(?: (?:are|is|here|below|all|given|written))* (?:in )?|^in )"
        r"(?:binary|octal|ternary|hexadecimal|base[ -](?!\$?(?:10|ten)\b)\$?\w+\$?)(?! log)",
        True,
    ),
    Rule(
        "Abs",
        "adic|trivial|valuation",
        r"\S*adic (?:absolute value|norm|metric|numbers)|trivial (?:absolute value|valuation)",
    ),
    Rule(
        "sum",
        "adic|cesàro|cesaro|abel|regulari|formal",
        r"\S*adic(?:ally| (?:sense|topology|numbers|metric|limit))|(?:Ces[aà]ro|Abel)[ -](?:sum|"
        r"sense|mean|limit)s?\b|regulari[sz]ed sum",
    ),
    Rule(
        "norm",
        "norm",
        r"(?:\b(?:max(?:imum)?|sup(?:remum)?|uniform|infinity|taxicab|Manhattan|operator|spectral|"
        r"weighted|energy|Chebyshev|one|any|arbitrary|(?:fix|choose|take|be) a)|"
        r"\$[ℓlL]?[_^]?[1¹₁∞pᵖₚ]\$|\b[1p])[ -]norm\b",
    ),
    *(
        Rule(
            topic,
            "product|form",
            r"\b(?:weighted|Minkowski|Lorentz\w*|symplectic|indefinite|non-?standard|another|new|"
            r"different|any|arbitrary) (?:(?:inner|scalar|dot) product|form)",
        )
        for topic in ("dot", "norm")
    ),
    Rule(
        "binomial",
        "binomial|stirling|multi",
        r"(?:Gaussian|\$?q\$?)[ -]binomial\w*|multi(?:set coefficient|choose)\w*",
    ),
    Rule(
        "*",
        "wise|hadamard|multipl",
        r"(?:(?:entry|element|component)-?wise|Hadamard) (?:product|multiplication)|(?:products?|"
        r"multipl\w+) (?:\w+ ){0,4}(?:entry|element|component)(?:-?wise| by \w+)",
    ),
    Rule(
        "/",
        "divi|trunc",
        r"\$/\$ (?:\w+ ){0,3}truncates|\b(?:integer|floor|truncat\w+) division|"
        r"\bdivision (?:\w+ ){0,2}(?:rounds|truncates|discards)",
    ),
    Rule(
        "Mod",
        "remainder|residue",
        r"\b(?:(?:least absolute|symmetric|signed|balanced|cent[er]+d) (?:remainder|residue)s?|"
        r"remainders? (?:\w+ ){1,3}(?:sign of|(?:between|in|from) \$[(\[]?-[^$]*\$))",
    ),
    Rule(
        "branch",
        "branch|argument",
        r"\b(?<!principal )branch (?:cut|with|of (?:the )?\$?(?:log|arg|square|root))|"
        r"\barguments? (?:\w+ ){0,3}(?:in|between) \$(?![(\]]-π)[^$]*\$",
    ),
    Rule("root", "root", r"\b(?:take|taking|choose|use|mean) the negative (?:square )?root"),
    Rule(
        "region",
        "lie|exceed|fall|drop|than|between|above|below|before|beyond|instead|least|most",
        rf"{_OPENS},? (?:that |now |instead,? )*\$(?P<letter>[^\W\d])\$ (?:now |instead )?(?:lies?|"
        r"exceeds?|"
        r"falls?|drops?|is instead|(?:is|be) (?:now )?(?:(?:greater|less|more|larger|smaller) than|"
        r"between|above|below|beyond|outside|at (?:least|most)))\b(?: (?:[a-z]+|"
        r"(?-i:Q\w+))){0,4}?(?=,| then| \$| and|$)|"
        r"^\W*(?:(?:but|now|and),? )?(?:between|above|below|before|beyond) (?:time )?(?:zero|one|"
        r"the origin|\$-?\d+\$)",
        True,
    ),
    _range(
        "above",
        "positiv|large|big|greater|larger",
        r"(?:non-?)?negativ(?<=nonnegativ)\w*|(?<!non-)positiv\w*|large|larger|big|bigger",
    ),
    _range("below", "negativ|négati|positive", r"(?<!non-)n[eé]gati[vf]\w*|non-?positive"),
    _range(
        "small",
        "small|tiny|zero|vanish",
        r"small|smaller|tiny|(?<!non-)zero|(?:near|close to) zero",
    ),
    _range("parity", "odd|even", "odd|even"),
    _range(
        "wider",
        "complex|imaginary|matri|integer|fraction",
        r"complex|imaginary|matri(?:x|ces)|non-?integer|fractional",
    ),
    Rule(
        "region",
        "quadran|cuadrante|象限|obtuse|reflex|acute|half|beyond|outside|elsewhere|left|right|past|"
        "rest|other|remaining|axis",
        r"(?:\w+ )?\b(?:quadrant(?:en|s|e)?|cuadrante)\b(?: [IV1-4]+\b)?|第.象限|"
        r"\b(?:obtuse|reflex|acute)\b(?: angles?)?|"
        r"\b(?:in|on) the (?:upper|lower|left|right|other|second) half[\w-]*|"
        r"\b(?:beyond|outside(?: of)?|past) (?:this|that|the) (?:point|range|interval|value|bound|"
        r"dis[ck])|"
        r"\bto the (?:left|right) of (?:the origin|zero|\$-?\d+\$)|\b(?:below|"
        r"above) the (?:\S+[ -])?axis|"
        r"\b(?:for|on) (?:all |the )*(?:other|remaining|rest of the) (?:values|line|range|"
        r"interval)|^elsewhere",
        True,
    ),
)

# A sentence explains a sign in one of these frames.
SIGN = (
    r"(?P<sign>\$[^$]+\$|\b(?:(?:square |angle |round )?brackets|parentheses|"
    r"(?:double |vertical )?bars|(?:over)?bar|dot|juxtaposition|primes?|exclamation mark|"
    r"addition|multiplication|division|powers|exponents|superscripts|logs?|plus(?: sign)?|slash)\b)"
)
_MEANING = r"(?P<meaning>(?:\$[^$]*\$|[^,;$]){1,200})"
_ADVERBS = (
    r"(?:(?:here|now|always|will|shall|again|below|simply|just|is to|sign|symbol|notation) )*"
)
_LET = r"\blet (?!\$\w [<≤>≥∣] \w\$)"  # "let a < b be reals" explains no sign
FRAMES = (
    rf"{SIGN} {_ADVERBS}(?:denotes?|means?|stands? for|represents?|indicates?|refers? to|"
    r"(?:is|are) (?:(?:short|shorthand|used) for|(?:defined|interpreted|read|understood|taken|"
    r"used) "
    r"(?:as|by|to (?:be|mean|denote)))|"
    rf"bezeichnet|bedeutet|désigne|denota|表示) ?{_MEANING}",
    # "Is" says more often what a value is like, so it counts only where a sign is introduced.
    r"\b(?:where|here|which|throughout|now|and),? (?:the (?:symbol |sign |"
    rf"notation )?)?(?!\$\w[+·×/]?\w\$){SIGN} {_ADVERBS}(?:is|are|be) (?=(?:the|its|our) |"
    rf"(?:exclusive |logical |bitwise )?x?or\b|\$[^$]*\$$){_MEANING}",
    rf"\b(?:writ\w+|wrote|use|using|denote by|by|define) {SIGN},? (?:for|to (?:denote|mean|be)|as|"
    rf"we (?:mean|denote)|(?=the )) ?{_MEANING}",
    rf"(?P<meaning>(?:\b\w+ ){{1,5}}?)(?:\$[^$]*\$ )?(?:is |are )?(?:denoted|written)(?: by|"
    rf" as)? {SIGN}",
    rf"{_LET}{SIGN} (?!be\b|and\b|for\b|if\b|with\b)(?:counts? |denotes? |stands? for )?{_MEANING}",
    rf"{_LET}{SIGN} be (?!as\b|given\b|positive|non|even|odd|finite|small|large){_MEANING}",
    rf"\bconvention (?:is )?that {SIGN} (?:is )?{_MEANING}",
    r"\b(?:the|an?) (?:(?:inner|scalar) product|norm|"
    r"operation) (?P<sign>\$[^$=]{1,20}=[^$]*\$)(?P<meaning>)",
    r"(?P<meaning>(?:\b[\w-]+ ){0,4})(?P<sign>\$[^$=]{1,20}(?::=|≔|≝|≜|:⇔|:⟺)[^$]*\$)",
    r"\b(?:(?:put|set) |(?:define|redefine|equip|endow|convention)\w*:? (?P<meaning>(?:(?:[\w-]+|"
    r"\$[^$=]*\$) ){0,8}?))(?P<sign>\$[^$=]{1,20}=[^$]*\$)",
    r"\b(?:the|an?|its|each|every|any|with|of) (?P<meaning>(?:[a-z]+ )?(?:eccentricity|identity|"
    r"element|error|edge|index|"
    r"charge|rate|current|exponent|permutation|probability|proportion|profit|projection|prime|"
    r"integer)) (?P<sign>\$[eiπ]\$)",
)
USUAL = (
    r"(?:(?:the|an?|its|their|as|usual|ordinary|standard|real|complex|natural|principal|familiar|"
    r"define|we|let|put|set|and|of|by|recall|that|is|with|then|so|for|\$[^$]*\$),? )*(?:{})"
)

_X = r"(?:[^\W\d_]|[·⋅•-])"  # an argument
_OF = rf"(?: ?\(?{_X}(?:, ?{_X})?\)?)?"
_NONE = "$^"


def _between(signs: str) -> str:
    return rf"[{signs}]|[a-z] ?[{signs}] ?[a-z]"


SIGNS = (
    Sign(
        "base",
        rf"log{_OF}",
        "logs?",
        r"log(?:arithm)?s?\b(?![$_₀-₉]| (?:to|in|with|base))|\$ln|\$logₑ|logarithm (?:to|in|"
        r"with) (?:the )?base \$?e\b|inverse",
    ),
    Sign(
        "legendre",
        rf"\({_X}/{_X}\)|\(\d+/\d+\)",
        "(?:round )?brackets|parentheses",
        "fraction|quotient|grouping",
    ),
    Sign("[]", rf"\[ ?{_X}? ?\]", "(?:square )?brackets", "grouping|references|citations"),
    Sign(
        "floor",
        rf"⌊ ?{_X}? ?⌋",
        "brackets",
        r"floor|(?:greatest|largest|unique) integer|integer part(?! .*zero)|round\w* down|"
        r"\$?\w\$? rounded down",
    ),
    Sign(
        "ceiling",
        rf"⌈ ?{_X}? ?⌉",
        "brackets",
        r"ceiling|(?:least|smallest|unique) integer|round\w* up|\$?\w\$? rounded up",
    ),
    Sign(
        "Abs",
        r"\| ?[a-zα-ω·⋅•]? ?\|",
        "(?:vertical )?bars",
        r"absolute value|modulus|distance (?:from|of|between) \S+ (?:to|from|and) (?:\$0|zero|"
        r"the origin)|cardinality|number of elements|\$\{\w \w ≥ 0|\$√",
    ),
    Sign(
        "norm",
        rf"‖ ?{_X}? ?‖",
        "double bars",
        r"Euclidean|length|Frobenius|\$?2\$?-norm|norm\W*$|\$√\(?(?:⟨|\wᵀ\w\)|\w·\w\)|\w₁²\+)",
    ),
    Sign(
        "dot",
        rf"⟨{_X}, ?{_X}⟩|{_X} ?[·⋅] ?{_X}",
        "(?:angle )?brackets|dot",
        r"(?:Euclidean )?(?:inner|dot|scalar) product(?! (?:with|given|defined|weighted|\$))|"
        r"product|multiplication|\$\wᵀ\w\$|\$\w₁\w₁\+|\$∑\S* ?\w[ᵢⱼₖ]\w[ᵢⱼₖ]\$",
    ),
    Sign(
        "binomial",
        rf"C\({_X}, {_X}\)",
        "(?:round )?brackets|parentheses",
        r"binomial coefficient|(?:number of )?(?:\S+element )?subsets|\$n!/|"
        r"(?:number of )?ways (?:to|of) (?:choos|pick|select)(?!.*(?:repetition|replacement|"
        r"order))",
    ),
    Sign(
        "factorial",
        rf"{_X}?!",
        "exclamation mark",
        r"factorial|product of (?:the |all )*(?:first|integers|positive integers|numbers)|\$∏|"
        r"\$1·2",
    ),
    Sign("gamma", rf"Γ{_OF}", _NONE, r"(?:Euler\S* )?gamma function"),
    Sign("+", _between("+"), "addition|plus(?: sign)?", r"(?:addition|sum)\b(?! mod)"),
    Sign(
        "*",
        rf"{_between('·⋅×')}|ab|xy|AB",
        "multiplication|juxtaposition|dot",
        r"(?:matrix |dot |inner |scalar )?(?:multiplication|product)\b(?! mod)",
    ),
    Sign(
        "/",
        _between("/"),
        "division|slash",
        r"(?:division|quotient|fraction|ratio)\b(?!.*(?:round|remainder|trunc))",
    ),
    Sign(
        "^",
        r"[a-z](?:[ⁿᵏᵐᵇʸ]|\^\w)|0⁰",
        "powers|exponents|superscripts",
        r"(?:\S+ )?powers?\b|product|\$?1\b",
    ),
    Sign(
        "order",
        _between("<≤>≥"),
        _NONE,
        r"order(?:ing)?\b|\W*\w [<≤] \w\$? (?:together|and|or)\b|\$\w\+\w = \w\$ for|(?:less|"
        r"greater) than",
    ),
    Sign(
        "divides",
        _between("∣"),
        _NONE,
        r"divi[sd]|\$\w = \w·?\w\$ for some|there (?:is|exists) an integer",
    ),
    Sign(
        "Mod",
        rf"(?:{_X} )?mod(?: {_X})?",
        _NONE,
        r"(?:least non-?negative )?(?:remainder|residue)(?!.*(?:sign|-\w/2))",
    ),
    Sign(
        "gcd",
        rf"(?:gcd|lcm){_OF}",
        _NONE,
        "(?:greatest|least|highest|lowest) (?:positive )?(?:common|element)",
    ),
    Sign(
        "root", rf"√{_OF}", _NONE, r"(?:unique )?(?:(?:positive|non-?negative) )?(?:square )?root"
    ),
    Sign(
        "branch",
        rf"(?:arg|arc(?:sin|cos|tan)|ln){_OF}",
        _NONE,
        r"(?:value|argument|branch|inverse|logarithm)\b(?!.*\$\[0, 2π)",
    ),
    Sign(
        "trigonometry",
        rf"(?:sin|cos|tan){_OF}",
        _NONE,
        r"sine|cosine|tangent|\$\(?sin ?\w\)?/\(?cos|\$∑",
    ),
    Sign("exp", rf"exp{_OF}", _NONE, r"exponential|\$∑|\$e[ˣᵗᶻ]"),
    Sign(
        "extreme",
        rf"(?:max|min){_OF}",
        _NONE,
        r"(?:maximum|minimum|larger|smaller|greater|lesser|greatest|least)\b(?!.*absolute)",
    ),
    Sign("sign", rf"sgn{_OF}|sgn ?\(?0\)?", _NONE, r"sign|\$\{1 \w > 0.*\b0 \w = 0"),
    Sign("conjugate", "[^\\W\\d_]\u0304", "(?:over)?bar", "conjugat"),
    Sign("matrix", rf"(?:det|tr){_OF}|[A-Z](?:ᵀ|⁻¹)", _NONE, "determinant|trace|transpose|inverse"),
    Sign(
        "moment", r"(?:Var|Cov|𝔼)(?:[(\[][^)\]]*[)\]])?", _NONE, "variance|covariance|expect|mean"
    ),
    Sign(
        "derivative", r"[^\W\d_]′(?:\(\w\))?", "primes?", r"(?:first )?derivative|differentiation"
    ),
    Sign("delta", "δᵢⱼ", _NONE, "Kronecker"),
    Sign("e", "e", _NONE, r"Euler|base of|number\W*$|constant\W*$|exponential"),
    Sign("i", "i", _NONE, r"imaginary|square root of|unit\W*$"),
    Sign(
        "pi",
        "π",
        _NONE,
        r"ratio of|circle|half|area of the unit|(?:least|smallest|first) positive|number\W*$|"
        r"constant\W*$",
    ),
)
