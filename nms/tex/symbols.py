"""What each TeX command is: its usual spelling, its arguments and its part in an expression."""


def _commands(names: str) -> frozenset[str]:
    return frozenset("\\" + name for name in names.split())


def usual_spellings(table: dict[str, str]) -> dict[str, str]:
    """Each spelling's usual one, from a table that lists the others of each usual one between spaces."""
    return {other: usual for usual, others in table.items() for other in others.split()}


CHINESE = r"\u3400-\u9fff"
# A brace group up to three levels deep. It never backtracks, so a search with it stays linear.
BRACED = r"\{(?:[^{}\\]|\\.|\{(?:[^{}\\]|\\.|\{(?:[^{}\\]|\\.)*+\})*+\})*+\}"
TEXT_COMMAND = r"\\(?:text(?:rm|bf|it|sf|tt|sc|up|normal)?|mbox|hbox|emph)"

GREEK = {
    "\\" + name: letter
    for name, letter in zip(
        """alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon
        phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega""".split(),  # noqa: SIM905
        "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ",
        strict=True,
    )
}

ALIASES = {letter: command for command, letter in GREEK.items()} | usual_spellings(
    {
        r"\frac": r"\dfrac \tfrac \cfrac \nicefrac \sfrac",
        r"\binom": r"\dbinom \tbinom",
        r"\sqrt": "√",
        r"\le": r"\leq \leqslant \leqq ≤ ≦ ⩽",
        r"\ge": r"\geq \geqslant \geqq ≥ ≧ ⩾",
        r"\ne": r"\neq ≠",
        "<": r"\lt \textless",
        ">": r"\gt \textgreater",
        "-": r"\textendash \textminus − – — ‐",
        "*": r"\ast ∗",
        "/": r"\slash ⁄ ∕",
        ":": r"\colon ∶",
        ",": "、",
        ".": "。",
        "'": r"\prime \textquotesingle ′ ’",
        "|": r"\vert \lvert \rvert \textbar \mid ∣ 丨",
        r"\|": r"\Vert \lVert \rVert ‖",
        "(": r"\lparen",
        ")": r"\rparen",
        "[": r"\lbrack 【",
        "]": r"\rbrack 】",
        r"\{": r"\lbrace \textbraceleft",
        r"\}": r"\rbrace \textbraceright",
        r"\langle": "⟨ 〈",
        r"\rangle": "⟩ 〉",
        r"\lfloor": "⌊",
        r"\rfloor": "⌋",
        r"\lceil": "⌈",
        r"\rceil": "⌉",
        r"\%": r"% \percent",
        r"\$": r"\textdollar",
        r"\#": "#",
        "\\\\": r"\cr \newline",
        r"\dots": r"\ldots \cdots \dotsb \dotsc \dotsm \dotsi \dotso \textellipsis ⋯",
        r"\times": r"\texttimes × ✕",
        r"\div": r"\textdiv ÷",
        r"\cdot": r"\centerdot \cdotp \textperiodcentered · ⋅ ∙ • ・",
        r"\pm": r"\textpm ±",
        r"\mp": "∓",
        r"\circ": "∘",
        "°": r"\degree \textdegree",
        r"\infty": "∞",
        r"\emptyset": r"\varnothing ∅",
        r"\in": "∈",
        r"\notin": "∉",
        r"\subset": "⊂",
        r"\subseteq": "⊆",
        r"\subsetneq": r"\subsetneqq \varsubsetneq ⊊ ⫋",
        r"\nsubset": "⊄",
        r"\nsubseteq": "⊈",
        r"\ni": r"\owns ∋",
        r"\nequiv": "≢",
        r"\nmid": "∤",
        r"\propto": "∝",
        r"\ll": "≪",
        r"\gg": "≫",
        r"\mapsto": r"\longmapsto ↦",
        r"\leftarrow": r"\gets \longleftarrow ←",
        r"\leftrightarrow": r"\longleftrightarrow ↔",
        r"\partial": "∂",
        r"\nabla": "∇",
        r"\because": "∵",
        r"\therefore": "∴",
        r"\mathbb": r"\Bbb \mathds",
        r"\pi": r"\uppi",
        r"\rho": r"\varrho",
        "i": r"\imath",
        r"\supset": "⊃",
        r"\supseteq": "⊇",
        r"\cup": "∪",
        r"\cap": "∩",
        r"\setminus": r"\backslash \textbackslash \smallsetminus ∖",
        r"\approx": "≈",
        r"\equiv": "≡",
        r"\cong": "≅ ≌",
        r"\sim": r"\backsim \textasciitilde ∼ ∽",
        r"\perp": r"\bot ⊥",
        r"\parallel": "∥",
        r"\to": r"\rightarrow \longrightarrow →",
        r"\implies": r"\Rightarrow \Longrightarrow ⇒",
        r"\iff": r"\Leftrightarrow \Longleftrightarrow ⇔",
        r"\lor": r"\vee ∨",
        r"\land": r"\wedge ∧",
        r"\neg": r"\lnot ¬",
        r"\forall": "∀",
        r"\exists": "∃",
        r"\angle": r"\measuredangle ∠",
        r"\triangle": r"\bigtriangleup \vartriangle △",
        r"\square": r"\Box □",
        r"\odot": "⊙",
        r"\oplus": "⊕",
        r"\otimes": "⊗",
        r"\sum": "∑",
        r"\prod": "∏",
        r"\int": "∫",
        r"\mod": r"\bmod",
        r"\epsilon": r"\varepsilon",
        r"\phi": r"\varphi",
        r"\theta": r"\vartheta",
        r"\Delta": r"\varDelta ∆",
        r"\vec": r"\overrightarrow",
        r"\overline": r"\bar",
        r"\hat": r"\widehat",
        r"\tilde": r"\widetilde",
        r"\overarc": r"\wideparen \overparen \arc",
        r"\overset": r"\stackrel",
    }
)

# These change only the looks. A braced argument of one is left behind as a plain group.
TYPESETTING = {"$", "~", "\\"} | _commands(
    """, ; : ! > / - ( ) [ ] quad qquad enspace thinspace medspace thickspace negthinspace space hfill
    allowbreak nobreak smallskip medskip bigskip indent noindent hline nonumber notag strut mathstrut
    displaystyle textstyle scriptstyle scriptscriptstyle limits nolimits tiny small footnotesize normalsize
    large Large LARGE huge Huge rm bf it cal sf tt em mathrm mathbf mathit mathsf mathtt mathcal mathscr
    mathfrak mathnormal boldsymbol bold bm pmb mathop mathbin mathrel mathord operatorname ensuremath boxed
    scriptsize bfseries itshape rmfamily textsl smash mathclap mathllap mathrlap mathopen mathclose enskip
    fbox framebox underline underbrace overbrace text textrm textbf textit mbox hbox emph"""
)

ENVIRONMENTS = usual_spellings(
    {
        "aligned": """align alignat alignedat flalign eqnarray equation gather gathered multline split
            displaymath math""",
        "matrix": "array tabular smallmatrix",
        "pmatrix": "bmatrix",
        "cases": "dcases",
    }
)

ACCENTS = _commands("vec overline hat tilde dot ddot check breve overarc overleftarrow overleftrightarrow")
ARGUMENT_COUNTS = dict.fromkeys(ACCENTS | _commands("sqrt mathbb pmod") | {"^", "_"}, 1) | dict.fromkeys(
    _commands("frac binom overset underset"), 2
)

FUNCTIONS = _commands(
    """sin cos tan cot sec csc arcsin arccos arctan arccot arcsec arccsc sinh cosh tanh coth sech csch
    arcsinh arccosh arctanh arccoth arcsech arccsch log ln lg exp min max gcd lcm det deg dim ker arg sgn sign
    Re Im tr proj cis"""
)
BIG_OPERATORS = _commands("sum prod int iint iiint oint lim limsup liminf sup inf bigcup bigcap")
SHAPES = _commands("triangle angle odot")
CONSTANTS = _commands("pi infty emptyset")
LETTERS = frozenset("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ") | {*GREEK, r"\ell"} - CONSTANTS
DIGITS = frozenset("0123456789")

CONDITION = r"\text{if}"
# Words that are logic keep their spelling in an answer, and take their sign's in a tree.
CONNECTIVE_WORDS = {
    rf"\text{{{word}}}": sign
    for word, sign in usual_spellings({r"\lor": "or 或 或者", r"\land": "and 且 和", CONDITION: "if for when"}).items()
}
CONNECTIVES = _commands("lor land implies iff")
RELATION_SIGNS = {"=", "<", ">"} | _commands(
    """le ge ne approx equiv cong sim simeq propto ll gg in notin ni subset subseteq subsetneq supset
    supseteq perp parallel to leftrightarrow mapsto nmid nless ngtr nequiv nsubset nsubseteq"""
)
SIGNS = {"+", "-"} | _commands("pm mp")
SET_OPERATORS = _commands("cup cap setminus")
# Problems define operations of their own with the rarer of these.
PRODUCT_OPERATORS = {"*", "/", "@"} | _commands(
    """cdot times div circ bullet star oplus ominus otimes oslash odot diamond Diamond diamondsuit clubsuit
    spadesuit heartsuit bowtie nabla dagger bigcirc S # &"""
)
POSTFIX_OPERATORS = frozenset({"!", "'", r"\%"})
