"""Generated word problems: a plot over a scene, told with names, things and numbers that do not matter to it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from nms.errors import NMSError
from nms.reading.equations.arithmetic import Number, Operation, Tree, Unknown, write_tree
from nms.reading.prose import SMALL_NUMBERS
from nms.topics.phrasing.draw import Draw
from nms.topics.phrasing.speech import choose
from nms.topics.stories.wording.plots import Plot, Values, drawn_plot, drawn_values, follows, replaced
from nms.topics.stories.wording.scenes import IN_PASSING, Scene, pools, scenes_in

CHINESE_SHARE, MOST_TRIES = 0.15, 60
SPARE, OTHER_THING, COMPOUND = 0.35, 0.2, 0.06  # How often a story has each kind of extra number.

_SLOT, _NAMED = re.compile(r"\{(\w+)(?:\.(\w+))?\}"), re.compile(r"<(\w+)>")
_INTERCHANGEABLE = ("things", "foods", "crops", "goods", "A", "物")
_FRACTIONS = {"1/2": "half", "1/3": "a third", "1/4": "a quarter", "2/3": "two thirds", "3/4": "three quarters"}
_IDIOMS = (
    (r"(?:1/2|half) times", "half"),
    (r"\b(?:2|two) times (?=as|the)", "twice "),
    (r"\ba(?= (?:[aeio]|hour))", "an"),
    (r"\b1 (hour|cup|pound|gallon|liter)s", r"1 \1"),
    (r"\$dollars", "dollars"),
    (r"(\d)0?(5?)%折", r"\1.\2折"),
    (r"\.折", "折"),
)


class Story(NamedTuple):
    text: str
    equation: str
    answer: str


Cast = dict[str, dict[str, str]]  # Each slot's forms.


def generate_stories(size: int, chinese_share: float = CHINESE_SHARE) -> list[Story]:
    draw = Draw("stories")
    found: dict[str, Story] = {}
    while len(found) < size:
        scene = draw.choice(scenes_in("chinese.txt" if draw.chance(chinese_share) else "english.txt"))
        found |= {story.text: story for story in islice(stories_of(scene, draw), 1)}
    return list(found.values())


def stories_of(scene: Scene, draw: Draw) -> Iterator[Story]:
    for _ in range(MOST_TRIES):
        with suppress(NMSError):
            plot = drawn_plot(scene, draw)
            drawn = (drawn_values(scene, draw) for _ in range(MOST_TRIES))
            if values := next((each for each in drawn if _are_sound(scene, each, plot.stated | plot.hidden)), None):
                yield _told(scene, plot, values, draw)


def _are_sound(scene: Scene, values: Values, names: set[str]) -> bool:
    """Positive, all different, and whole unless they are drawn so or are money."""

    def is_sound(name: str) -> bool:
        own, value = scene.quantities[name], values[name].value
        is_money = re.search(r"\$|money|元|(?:much|cost|price)\b.*\?", " ".join(own.statements + own.questions))
        return value > 0 and bool(own.choices or (value * (100 if is_money else 1)).denominator == 1)

    return all(map(is_sound, names)) and len({values[name].value for name in names}) == len(names)


def drawn_cast(draw: Draw) -> Cast:
    return {
        slot: dict(zip(("", *pool.forms), item, strict=True))
        for pool in pools()
        for slot, item in zip(pool.slots, draw.sample(pool.items, len(pool.slots)), strict=True)
    }


def _written(number: Number, wording: str, draw: Draw) -> str:
    if "$" in wording[-1:]:
        return number.spelling if number.value.denominator == 1 else f"{float(number.value):.2f}"
    if wording.isascii() and number.spelling in _FRACTIONS and draw.chance(0.6):
        return _FRACTIONS[number.spelling]
    is_spelt = wording.isascii() and number.value in range(2, 13) and draw.chance(0.12)
    return SMALL_NUMBERS[int(number.value)] if is_spelt else number.spelling


def _filled(wording: str, name: str, values: Values, cast: Cast, draw: Draw) -> str:
    text = _SLOT.sub(lambda slot: cast[slot[1]][slot[2] or ""], wording.replace("#", f"<{name}>"))
    return _NAMED.sub(lambda found: _written(values[found[1]], text[: found.start()] or text, draw), text)


def _picked(wordings: list[str], draw: Draw) -> str:
    return choose(draw.choice(wordings).replace("$", "¤"), draw).replace("¤", "$")


def _spare(scene: Scene, plot: Plot, values: Values, draw: Draw) -> set[str]:
    """Quantities that can be stated as well without opening another way to the answer."""
    stated = set(plot.stated)
    for name in draw.shuffled([each for each in scene.told if each not in plot.stated | plot.hidden]):
        own = scene.quantities[name]
        is_plain = own.statements not in ([], [IN_PASSING]) and "<" not in "".join(own.statements)
        if is_plain and len(plot.equations) == 1 and _are_sound(scene, values, stated | plot.hidden | {name}):
            is_idle = not any(follows(scene, stated - {each} | {name}, plot.asked[0]) for each in plot.stated)
            stated |= {name} if is_idle and draw.chance(SPARE / (1 + len(stated - plot.stated))) else set()
    return stated - plot.stated


def _needs_a_hint(scene: Scene, plot: Plot, name: str) -> bool:
    """An event that is not counted must still be told, and so must the start of the story."""
    if name == scene.told[0] and not scene.in_any_order:
        return True
    return name in plot.backwards and (name in plot.asked or not scene.in_any_order)


def _told(scene: Scene, plot: Plot, values: Values, draw: Draw) -> Story:
    cast, question = drawn_cast(draw), _picked(plot.questions, draw)
    stated = plot.stated | _spare(scene, plot, values, draw)
    wordings = {}
    for name in scene.told:
        own = scene.quantities[name]
        if name in stated and own.statements != [IN_PASSING]:
            wordings[name] = _picked(own.statements, draw)
        elif own.hints and _needs_a_hint(scene, plot, name):
            wordings[name] = _picked(own.hints, draw)
    in_passing = set(_NAMED.findall(question + "".join(wordings.values())))
    if in_passing & plot.hidden or not plot.stated <= in_passing | set(wordings):
        raise NMSError("a number has no sentence to stand in")

    parts: dict[str, Tree] = dict(values)
    for name in sorted(plot.stated):
        if (
            "# {things}" in wordings.get(name, "")
            and draw.chance(COMPOUND)
            and (split := _compound(values[name], draw))
        ):
            parts[name], wordings[name] = split[0], wordings[name].replace("# {things}", split[1])
    names = draw.shuffled(list(wordings)) if scene.in_any_order and draw.chance(0.4) else list(wordings)
    sentences = [_filled(wordings[name], name, values, cast, draw) for name in names]
    for name in names:
        slots = [slot for slot in _INTERCHANGEABLE if f"{{{slot}}}" in question and f"{{{slot}}}" in wordings[name]]
        if slots and "#" in wordings[name] and "than" not in wordings[name] and draw.chance(OTHER_THING / len(names)):
            slot, other = draw.choice(slots), drawn_cast(draw)
            if all(other[slot][""] != each[""] for each in cast.values()):
                aside = _filled(wordings[name], name, drawn_values(scene, draw), cast | {slot: other[slot]}, draw)
                is_misleading = re.search(r"-\d|\d/\d", aside) or re.search(
                    r"\b(?:he|she|them|it)\b", " ".join(sentences)
                )
                if not is_misleading:
                    sentences.insert(draw.integer(0, len(sentences)), aside)
                elif aside.isascii() and not re.search(r"-\d|\d/\d", aside):
                    sentences.append(aside)

    text = _joined(sentences, _filled(question, "", values, cast, draw), cast["A"], draw)
    sides = (
        [write_tree(replaced(side, lambda name: parts.get(name, Unknown(name)))) for side in each]
        for each in plot.equations
    )
    return Story(text, " ; ".join(map(" = ".join, sides)), ", ".join(values[name].spelling for name in plot.asked))


def _compound(number: Number, draw: Draw) -> tuple[Tree, str] | None:
    """A count told as a product or as a sum."""
    value = int(number.value)
    if sizes := [size for size in range(2, 13) if value % size == 0 and value // size not in (1, size)]:
        size = draw.choice(sizes)
        product = Operation("*", Number.of(value // size), Number.of(size))
        return product, f"{value // size} {{crates}} of {size} {{things}}"
    if value < 6:
        return None
    part = draw.integer(2, value - 2)
    total = Operation("+", Number.of(part), Number.of(value - part))
    return total, f"{part} {{green}} {{things}} and {value - part} {{blue}} {{things}}"


def _linked(first: str, second: str, hero: str, draw: Draw) -> str:
    """`hero` is a pattern for the name and its pronoun."""
    if "then" not in second and draw.chance(0.2):
        return f"{first[:-1]} while {second}"
    return (
        f"{first[:-1]}{draw.choice(('', '', ','))} and {re.sub(hero, '', second) if re.match(hero, first) else second}"
    )


def _in_english(sentences: list[str], question: str, hero: dict[str, str], draw: Draw) -> str:
    name, pronoun = hero[""], hero["he"]
    if name not in sentences[0]:
        sentences = re.sub(rf"\b{pronoun}\b", name, "\n".join(sentences), count=1).split("\n")
    while len(sentences) > 1 and draw.chance(0.3):
        at = draw.integer(0, len(sentences) - 2)
        sentences[at : at + 2] = [_linked(sentences[at], sentences[at + 1], f"^(?:{name}|{pronoun}) ", draw)]
    if set(re.findall("[A-Z][a-z]+", " ".join(sentences))) == {name} and draw.chance(0.5):
        question = re.sub(rf"{name}(?!')", pronoun, question)
    question = re.sub(r"^(find .*)\?", r"\1.", question)
    if len(sentences) > 1 and draw.chance(0.2):
        question = f"if {sentences.pop()[:-1]}, {question}"
    text = " ".join(" ".join([*sentences, question]).split())
    return re.sub(r"\$(\d+(?:\.\d+)?)", r"\1 dollars", text) if draw.chance(0.3) else text


def _joined(sentences: list[str], question: str, hero: dict[str, str], draw: Draw) -> str:
    text = _in_english(sentences, question, hero, draw) if question.isascii() else "".join([*sentences, question])
    for pattern, idiom in _IDIOMS:
        text = re.sub(pattern, idiom, text)
    return re.sub(r"(?:^|(?<=[.?] ))[a-z]", lambda letter: letter[0].upper(), text)
