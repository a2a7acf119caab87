from fractions import Fraction
from itertools import permutations, product

import pytest

from nms.programs.program import parse_program
from nms.programs.running import Run
from nms.reading.question import read_question


def value(program, text):
    return Fraction(str(Run(read_question(text)).computed(parse_program(program)).value.expr))


@pytest.mark.parametrize(("things", "boxes"), [(1, 1), (2, 4), (5, 3), (4, 4)])
def test_ways_to_share_out_are_those_that_listing_finds(things, boxes):
    placings = list(product(range(boxes), repeat=things))
    sizes = {tuple(map(placing.count, range(boxes))) for placing in placings}
    listed = {
        "share_alike": sizes,
        "share_to_all": list(filter(all, sizes)),
        "box_alike": {tuple(sorted(each)) for each in sizes},
        "box_different": {tuple(map(placing.index, placing)) for placing in placings},
    }
    found = {name: value(f"{name}(#0, #1)", f"{things} and {boxes}") for name in listed}
    assert found == {name: len(ways) for name, ways in listed.items()}


def test_a_word_has_as_many_arrangements_as_listing_finds():
    assert value("arrange_characters(#0)", "$COCOON$") == len(set(permutations("COCOON")))


def test_at_least_and_at_most_cover_every_outcome():
    text = r"7 trials, 3 or 2, at $\frac{2}{5}$"
    assert value("at_least_successes(#0, #1, #3)", text) + value("at_most_successes(#0, #2, #3)", text) == 1


def test_an_event_is_drawn_from_the_first_finite_set():
    program = "chance_of(those_below(odd_numbers(integers_from_to(#0, #1)), #2))"
    assert value(program, "From 1 to 20, odd and below 8") == Fraction(4, 20)


@pytest.mark.parametrize(
    ("program", "text", "status"),
    [
        ("chance_of(multiples_of(positive_integers, #0))", "3", "refused"),
        ("chance_against(#0)", "1.5", "undefined"),
        ("chance_of(odd_numbers(dice_sums(#0, #1)))", "20 dice, 12 faces", "too large"),
        ("choose(#0, #1)", "2.5 and 2", "refused"),
    ],
)
def test_what_cannot_be_counted_gets_no_answer(program, text, status):
    assert Run(read_question(text)).result(parse_program(program)).status == status
