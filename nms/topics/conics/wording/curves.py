"""Eccentricities, and the other properties of a conic that a reader must tell from them."""

from fractions import Fraction
from math import lcm

from nms.topics.phrasing import typeset as tex
from nms.topics.phrasing.drafts import Phrase
from nms.topics.phrasing.draw import Draw
from nms.topics.phrasing.speech import FIND, FIND_ALL, FIND_ZH, IF_ZH, IS_ZH, THEN, Request, asking

_ECCENTRICITY = ("[eccentricity|eccentricity|eccentricity|eccentricity $e$]", "[离心率|离心率|离心率|离心率$e$|偏心率]")
_FOCI = ("[foci|foci|focal points|coordinates of the foci]", "[焦点|焦点坐标|两个焦点的坐标]")
# Each of a, b and c, whole and halved.
_WHOLE = (
    ("major axis", "长轴[|长]"),
    ("minor axis", "短轴[|长]"),
    ("[focal length|focal distance|distance between the foci]", "焦距"),
)
_HALF = (
    ("[semi-major|semimajor|semi major] axis", "[长半轴|半长轴][|长]"),
    ("[semi-minor|semiminor|semi minor] axis", "[短半轴|半短轴][|长]"),
    ("[centre|center]-to-focus distance", "半焦距"),
)
_STATING = {
    False: ("with_major_axis", "with_minor_axis", "with_focal_length"),
    True: ("with_semi_major_axis", "with_semi_minor_axis", "with_half_focal_length"),
}


def ellipse_eccentricity(draw: Draw) -> Request:
    wide, tall = _squares(draw)
    ellipse = _named(_central(draw, wide, tall, may_move=True), "ellipse", "椭圆")
    ways = asking(_ECCENTRICITY, ellipse) * 2
    ways.append((f"[how eccentric is|{FIND} $e$ for] {ellipse[0]}", f"{ellipse[1]}，[离心率$e=$?|求$e$]"))
    return Request(tex.root(1 - Fraction(min(wide, tall), max(wide, tall))), ways, "eccentricity(_)")


def eccentricity_from_lengths(draw: Draw) -> Request:
    """Two of a, b and c, by name or by letter; or else the ratio of the axes."""
    which = draw.choice(((0, 1),) * 4 + ((0, 2), (0, 2), (1, 2)))
    small, large = draw.ascending(1, draw.choice((6, 10, 13)), 2)
    squares = dict(zip(which, (large**2, draw.usually([small**2], small)), strict=True))
    if which == (1, 2) and draw.chance():
        squares = {1: squares[2], 2: squares[1]}
    a2 = squares.get(0) or sum(squares.values())
    c2 = squares.get(2) or a2 - squares[1]
    if 2 * c2 == a2:  # With b = c, two methods agree.
        return eccentricity_from_lengths(draw)
    if draw.chance(0.08):
        ratio = draw.integer(2, 5)
        times = "twice" if ratio == 2 else f"{ratio} times"
        facts = (
            f"[a major axis|its major axis] {times} [|as long as] the minor axis",
            f"长轴[|长]是短轴[|长]的{ratio}倍",
        )
        sketch = "eccentricity_of(with_major_axis(with_minor_axis(an_ellipse, 1), _))"
        return Request(tex.root(1 - Fraction(1, ratio**2)), _describing(facts, "ellipse", "椭圆"), sketch)
    halves = draw.shuffled([True, False]) if draw.chance(0.3) else [draw.chance(0.55)] * 2
    facts, ellipse = _lengths(draw, squares, halves)
    return Request(tex.root(Fraction(c2, a2)), _describing(facts, "ellipse", "椭圆"), f"eccentricity_of({ellipse})")


def ellipse_property(draw: Draw) -> Request:
    wide, tall = _squares(draw)
    a2, b2 = max(wide, tall), min(wide, tall)
    ellipse, which = _named(_central(draw, wide, tall), "ellipse", "椭圆"), draw.choice((0, 0, 1, 1, 2, 3))
    if which == 3:
        return Request(_foci(a2 - b2, is_wide=wide > tall), asking(_FOCI, ellipse, FIND_ALL), "focus(_)")
    is_half = which < 2 and draw.chance()
    name, name_zh = (_HALF if is_half else _WHOLE)[which]
    length = "[|length of the] " * (which < 2) + name, name_zh
    sketch = "semi_" * is_half + ("major_axis(_)", "minor_axis(_)", "focal_length(_)")[which]
    return Request(tex.root((1 if is_half else 4) * (a2, b2, a2 - b2)[which]), asking(length, ellipse), sketch)


def hyperbola_property(draw: Draw) -> Request:
    a2, b2 = _squares(draw)
    hyperbola, eccentricity = _named(_central(draw, a2, -b2), "hyperbola", "双曲线"), tex.root(1 + Fraction(b2, a2))
    a, b = f"$a={tex.root(a2)}$", f"$b={tex.root(b2)}$"
    asymptotes = ("[asymptotes|equations of the asymptotes]", "渐近线[|方程]")
    slope = tex.root(Fraction(b2, a2))
    requests = [
        Request(eccentricity, asking(_ECCENTRICITY, hyperbola), "eccentricity(_)"),
        Request(
            eccentricity,
            _describing((f"{a}[,| and] {b}", f"{a}，{b}"), "hyperbola", "双曲线"),
            "eccentricity_of(with_letters(a_hyperbola, facts))",
        ),
        Request(_foci(a2 + b2, is_wide=True), asking(_FOCI, hyperbola, FIND_ALL), "focus(_)"),
        Request(rf"y=\pm {slope}x", asking(asymptotes, hyperbola, FIND_ALL), "asymptote_of(_)"),
    ]
    return draw.choice([requests[0], *requests])


def parabola_property(draw: Draw) -> Request:
    (along, across), width = draw.shuffled("xy"), draw.choice((1, 1, -1)) * draw.integer(2, 24)
    parabola = _named(f"{tex.power(across, 2)}={tex.term(width, along)}", "parabola", "抛物线")
    reach = Fraction(width, 4)
    if draw.chance():
        return Request(f"{along}={tex.number(-reach)}", asking(("directrix", "准线[|方程]"), parabola), "directrix(_)")
    focus = tex.pair(reach, 0) if along == "x" else tex.pair(0, reach)
    return Request(focus, asking(("[focus|focus|focal point]", "焦点[|坐标]"), parabola), "focus(_)")


def _squares(draw: Draw) -> tuple[int, int]:
    """Of the semi-axes along x and y, such that few lengths of the conic coincide."""
    small, large = [side**2 for side in draw.ascending(1, 10, 2)] if draw.chance(0.6) else draw.ascending(1, 25, 2)
    if large in (2 * small, 4 * small) and draw.chance(0.8):
        return _squares(draw)
    return (large, small) if draw.chance(0.75) else (small, large)


def _central(draw: Draw, wide: int, tall: int, *, may_move: bool = False) -> str:
    """x²/wide + y²/tall = 1, perhaps cleared of fractions or moved off the origin."""
    x, y = (tex.power(name, 2) for name in "xy")
    if draw.chance(0.35):
        level = lcm(wide, tall)
        left = tex.total(tex.term(level // wide, x), tex.term(level // tall, y))
        return f"{left}={level}" if draw.chance(0.85) else f"{left}-{level}=0"
    if may_move and draw.chance(0.15):
        x, y = (tex.power(tex.factor(draw.integer(-4, 4), name), 2) for name in "xy")
    return f"{tex.quotient(x, wide)}{'+' if tall > 0 else '-'}{tex.quotient(y, abs(tall))}=1"


def _foci(square: int, *, is_wide: bool) -> str:
    reach = rf"\pm {tex.root(square)}"
    return tex.pair(reach, 0) if is_wide else tex.pair(0, reach)


def _named(equation: str, kind: str, kind_zh: str) -> Phrase:
    return (
        f"[|the {kind}|the {kind}|{kind}|this {kind}|the {kind} [with equation|given by]] ${equation}$",
        f"[{kind_zh}|{kind_zh}|{kind_zh}|{kind_zh}方程|曲线|]${equation}$",
    )


def _lengths(draw: Draw, squares: dict[int, int], halves: list[bool]) -> tuple[Phrase, str]:
    """Two lengths of an ellipse, and the sketch of that ellipse."""
    is_alike = halves[0] == halves[1]
    names = {which: (_HALF if is_half else _WHOLE)[which] for which, is_half in zip(squares, halves, strict=True)}
    written = {which: tex.root(square * (4 if names[which] in _WHOLE else 1)) for which, square in squares.items()}
    if all(halves) and draw.chance():
        first, second = (f"${'abc'[which]}={length}$" for which, length in written.items())
        return (f"{first}[,| and|] {second}", f"{first}，{second}"), "with_letters(an_ellipse, facts)"
    outer, inner = (_STATING[is_half][which] for which, is_half in sorted(zip(squares, halves, strict=True)))
    unit = draw.usually([""], draw.choice(("", " cm")))
    order = list(written) if draw.chance(0.8) else list(written)[::-1]
    lengths = [f"${written[which]}${unit}" for which in order]
    if 2 not in written and is_alike and draw.chance(0.3):
        axes, axes_zh = ("axes", "两轴") if not halves[0] else ("[semi-axes|semiaxes|semi axes]", "两个半轴")
        facts = f"{axes} [|of|of length] {' and '.join(lengths)}", f"{axes_zh}[|长][|分别][为|是]{'和'.join(lengths)}"
        return facts, f"{outer}({inner}(an_ellipse, least(numbers)), greatest(numbers))"
    link, link_zh = draw.choice(("", "", "of", "equal to")), draw.choice(("为", "为", "是", "等于", ""))
    facts = (
        " and ".join(f"{names[which][0]} {link} {length}" for which, length in zip(order, lengths, strict=True)),
        "，".join(f"{names[which][1]}{link_zh}{length}" for which, length in zip(order, lengths, strict=True)),
    )
    return facts, f"{outer}({inner}(an_ellipse, _), _)"


def _describing(facts: Phrase, kind: str, kind_zh: str) -> list[Phrase]:
    """Ways to ask for the eccentricity of a conic that has no equation."""
    (has, has_zh), (what, what_zh) = facts, _ECCENTRICITY
    one = f"[{'an' if kind == 'ellipse' else 'a'}|the] {kind}"
    return [
        (f"{FIND} the {what} of {one} [with|that has|having] {has}", f"{FIND_ZH}{has_zh}的{kind_zh}的{what_zh}"),
        (
            f"{one} has {has}{THEN} {FIND} [its|the] {what}",
            f"{IF_ZH}{kind_zh}[的|]{has_zh}，{FIND_ZH}[它的|其|]{what_zh}",
        ),
        (
            f"{kind}[ with|,|:] {has}{THEN} [{what}|{FIND} $e$]",
            f"[一个|]{kind_zh}[的|]{has_zh}，[则|它的|]{what_zh}{IS_ZH}",
        ),
        (f"{what} of {one} with {has}", f"{kind_zh}[|中，]{has_zh}，[求|]{what_zh}"),
    ]


TYPES = {
    ellipse_eccentricity: 2,
    eccentricity_from_lengths: 3,
    ellipse_property: 2,
    hyperbola_property: 1,
    parabola_property: 1,
}
