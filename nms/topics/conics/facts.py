"""What a problem says about a figure, what it asks, and names for the things that it leaves unnamed."""

from nms.programs.refusals import require
from nms.topics.conics.declaring import CONIC, CURVE, FACT, LINE, MEASURE, POINT, alias, description
from nms.topics.conics.kinds import Goal
from nms.topics.conics.trees import THIS, TWO, ZERO, Tree

GOAL = (Goal, *POINT, *MEASURE)

_MEET = "meet|intersect|cut|cross|交|公共点"
_TANGENT = "tangent|touch|切"


def _unnamed(name: str, phrase: str, cues: str, sort: tuple[type, ...], tree: Tree) -> None:
    description(phrase, cues, gives=sort, name=name)(lambda: tree)


def _sized(head: str, *letters: str) -> Tree:
    sizes = [("letter", f"{letter} of the {head}") for letter in letters]
    return ("provided", (f"standard {head}", *sizes), *(("less", ZERO, size) for size in sizes))


for _order in ("the", "second", "third"):
    _words = _order if _order == "the" else f"a {_order}"
    _unnamed(f"{_order}_point", f"{_words} point", "point|点", POINT, ("point", f"{_order} point"))
    _unnamed(f"{_order}_line", f"{_words} line", "line|chord|线|弦", LINE, ("line", f"{_order} line"))
_unnamed("the_ellipse", "the ellipse", "ellipse|椭圆", CONIC, _sized("ellipse", "width", "height"))
_unnamed("the_hyperbola", "the hyperbola", "hyperbola|双曲线", CONIC, _sized("hyperbola", "width", "height"))
_unnamed("the_parabola", "the parabola", "parabola|抛物线", CONIC, _sized("parabola", "reach"))
_unnamed(
    "the_circle", "the circle", "circle|(?<!椭)圆", CONIC, ("circle_about", ("point", "centre"), ("letter", "radius"))
)


def _branch(name: str, cues: str, side: str) -> None:
    @description(f"the {name} branch of {{0}}", cues, CONIC, gives=CONIC, name=f"{name}_branch")
    def branch(conic: Tree) -> Tree:
        ends = ("x_coordinate", ("centre", conic)), ("x_coordinate", THIS)
        return ("part", conic, ("along x", conic), ("less", *(ends if side == "+" else ends[::-1])))


_branch("left", "left branch|左支|左、?右两?支", "-")
_branch("right", "right branch|右支|左、?右两?支", "+")


@description("the segment {0}", "segment|线段", LINE, gives=LINE)
def segment(line: Tree) -> Tree:
    require(line[0] == "line_through")
    return ("part", line, ("at most", ZERO, ("*", ("-", THIS, line[1]), ("-", line[2], THIS))))


alias("measure_sum", "{0} plus {1}", "sum|和", "+", MEASURE, MEASURE, gives=MEASURE)
alias("measure_difference", "{0} less {1}", "difference|差|比.{0,20}[大小]", "-", MEASURE, MEASURE, gives=MEASURE)
alias("measure_product", "{0} times {1}", "times|twice|product|倍|积|倒数", "*", MEASURE, MEASURE, gives=MEASURE)
alias("measure_ratio", "{0} over {1}", "ratio|half|比|一半", "/", MEASURE, MEASURE, gives=MEASURE)
alias("measure_size", "the absolute value of {0}", "absolute|绝对值", "abs", MEASURE, gives=MEASURE)
alias("measure_sine", "the sine of {0}", "sine|正弦", "sin", MEASURE, gives=MEASURE)
alias("measure_cosine", "the cosine of {0}", "cosine|余弦", "cos", MEASURE, gives=MEASURE)

alias("lies_on", "{0} lies on {1}", "on |through|上|过", "on", POINT, CURVE)
alias("same_point", "{0} is {1}", "", "same", POINT, POINT)
alias("same_curve", "{0} is {1}", "", "same", CURVE, CURVE)
alias("same_value", "{0} is {1}", "", "same", MEASURE, MEASURE)
alias("is_less", "{0} is less than {1}", "less|greater|大于|小于|锐角|钝角", "less", MEASURE, MEASURE)
alias("is_at_most", "{0} is at most {1}", "at most|at least|不[大小超]", "at most", MEASURE, MEASURE)
alias("is_ellipse", "{0} is an ellipse", "ellipse|椭圆", "ellipse", CONIC)
alias("is_hyperbola", "{0} is a hyperbola", "hyperbola|双曲线", "hyperbola", CONIC)
alias("along_x", "the foci of {0} lie along the x axis", "axis|轴上", "along x", CONIC)
alias("along_y", "the foci of {0} lie along the y axis", "axis|轴上", "along y", CONIC)
alias("foci_are", "the foci of {0} are {1} and {2}", "foci|焦点", "foci", CONIC, POINT, POINT)
alias("are_perpendicular", "{0} is perpendicular to {1}", "perpendicular|垂", "are_perpendicular", LINE, LINE)
alias("are_parallel", "{0} is parallel to {1}", "parallel|平行", "are_parallel", LINE, LINE)
alias("are_tangent", "{0} touches {1}", _TANGENT, "tangent", CURVE, CURVE)
alias("touch_outside", "{0} touches {1} from outside", "externally|外切", "outside", CONIC, CONIC)
alias("touch_inside", "{0} touches {1} from inside", "internally|内切", "inside", CONIC, CONIC)
alias("never_meet", "{0} does not meet {1}", "not meet|no point|没有|无[公交]|相离", "misses", CURVE, CURVE)
alias("when_least", "{0} is least", "least|minim|最[小短近]", "least", MEASURE)
alias("when_greatest", "{0} is greatest", "greatest|maxim|最[大长远]", "greatest", MEASURE)


@description("the left and right foci of {0} are {1} and {2}", "left and right|左.?右焦点", CONIC, POINT, POINT)
def left_right_foci(conic: Tree, left: Tree, right: Tree) -> list[Tree]:
    return [("same", left, ("left_focus", conic)), ("same", right, ("right_focus", conic))]


@description("the left and right vertices of {0} are {1} and {2}", "left and right|左.?右顶点", CONIC, POINT, POINT)
def left_right_vertices(conic: Tree, left: Tree, right: Tree) -> list[Tree]:
    return [("same", left, ("left_vertex", conic)), ("same", right, ("right_vertex", conic))]


def _ends(axis: str, cues: str) -> None:
    phrase = f"the {axis} axis of {{0}} ends at {{1}} and {{2}}"

    @description(phrase, cues, CONIC, POINT, POINT, name=f"{axis}_ends_are")
    def ends_are(conic: Tree, first: Tree, second: Tree) -> list[Tree]:
        end = (f"{axis}_end", conic)
        return [("same", first, end), ("same", second, ("mirror_image", end, ("centre", conic)))]


_ends("major", "vertices|major|长轴|实轴|顶点")
_ends("minor", "minor|短轴|虚轴")


@description("{0} meets {1} at {2}", f"{_MEET}|垂足", CURVE, CURVE, POINT)
def meet_at(first: Tree, second: Tree, point: Tree) -> list[Tree]:
    return [("on", point, first), ("on", point, second)]


@description("{0} meets {1} at {2} and {3}", _MEET, CURVE, CURVE, POINT, POINT)
def meet_at_two(first: Tree, second: Tree, one: Tree, other: Tree) -> list[Tree]:
    """A line meets each of the two asymptotes once."""
    if first[0] == "asymptote_of":
        first, second = second, first
    twin = ("second on", first, second) if second[0] == "asymptote_of" else second
    return [*meet_at(first, second, one), *meet_at(first, twin, other)]


@description("{0} meets {1}", _MEET, CURVE, CURVE)
def do_meet(first: Tree, second: Tree) -> list[Tree]:
    return meet_at(first, second, ("point", repr((first, second))))


@description("{0} meets {1} twice", _MEET, CURVE, CURVE)
def meet_twice(first: Tree, second: Tree) -> list[Tree]:
    return [fact for turn in (1, 2) for fact in meet_at(first, second, ("point", repr((first, second, turn))))]


@description("{0} meets {1} once", "only one|exactly one|一个[公交]", CURVE, CURVE)
def meet_once(first: Tree, second: Tree) -> list[Tree]:
    """A line that meets a branch once is taken to meet the other branch too, or to run along an asymptote."""
    line, branch = (second, first) if first[0] == "part" else (first, second)
    return [*do_meet(line, branch), ("steady", line, branch)] if branch[0] == "part" else [("once", first, second)]


@description("{0} is a chord of {1}", "chord|弦", LINE, CONIC)
def is_chord(line: Tree, conic: Tree) -> list[Tree]:
    return [("on", end, conic) for end in line[1:]] if line[0] == "line_through" else meet_twice(line, conic)


@description("{0} touches {1} at {2}", "tangent|touch|切点|切于", CURVE, CURVE, POINT)
def touch_at(line: Tree, conic: Tree, point: Tree) -> list[Tree]:
    return [("on", point, conic), ("same", line, ("tangent_at", point, conic))]


@description("{0} is a diameter of {1}", "diameter|直径", LINE, CONIC)
def is_diameter(line: Tree, circle: Tree) -> list[Tree]:
    require(line[0] == "line_through")
    radius = ("/", ("distance", *line[1:]), TWO)
    return [("same", ("centre", circle), ("middle", line)), ("same", ("circle_radius", circle), radius)]


def _quadrant(name: str, numeral: str, is_right: bool, is_high: bool) -> None:
    @description(f"{{0}} is in quadrant {name}", f"quadrant|第{numeral}象限", POINT, name=f"in_quadrant_{name}")
    def in_quadrant(point: Tree) -> list[Tree]:
        signs = {("x_coordinate", point): is_right, ("y_coordinate", point): is_high}
        return [("less", ZERO, each) if is_positive else ("less", each, ZERO) for each, is_positive in signs.items()]


_quadrant("one", "一", True, True)
_quadrant("two", "二", False, True)
_quadrant("three", "三", False, False)
_quadrant("four", "四", True, False)

alias("where", "given that {0}, {1}", "", "given", FACT, GOAL, gives=GOAL)
alias("and_also", "{0}, and {1}", "", "both", GOAL, GOAL, gives=GOAL)
alias("equation_of", "the equation of {0}", "equation|方程", "provided", CURVE, gives=GOAL)
alias("locus_of", "the locus of {0}", "locus|轨迹", "locus", POINT, gives=GOAL)
alias("possible_range", "the range of {0}", "range|范围", "range", MEASURE, gives=GOAL)
alias("least_possible", "the least value of {0}", "least|minim|shortest|最[小短近]", "min", MEASURE, gives=MEASURE)
alias("greatest_possible", "the greatest value of {0}", "greatest|maxim|最[大长远]", "max", MEASURE, gives=MEASURE)
