from itertools import islice

import pytest

from nms.planner.likeness import sketches_like
from nms.programs.grammar import Grammar
from nms.programs.program import DECLINE, parse_program
from nms.programs.running import Run
from nms.reading.question import read_question
from nms.topics.phrasing.drills import Drill, all_drills, drawn_lessons, lessons_of

DRAWS = 16


@pytest.mark.parametrize("drill", all_drills(), ids=lambda drill: drill.sketch)
def test_a_drill_draws_a_question_that_its_program_answers(drill):
    for text, program in filter(None, islice(lessons_of(drill), DRAWS)):
        if (plan := parse_program(program)) == DECLINE:
            return
        result = Run(question := read_question(text)).result(plan)
        assert result.status != "bug", result.reason
        if result.answer and Grammar.installed().allows(plan, question):
            return
    pytest.fail(drill.wording)


def test_a_program_points_at_the_givens_wherever_the_wording_puts_them():
    lesson = next(filter(None, lessons_of(Drill("subtract(#0, #1)", "subtract `1:4` from `0:9`"))))
    assert Run(read_question(lesson.text)).result(parse_program(lesson.program)).answer == "5"


def test_lessons_are_seeded_and_all_differ():
    assert len({each.text for each in drawn_lessons(50)}) == 50
    assert drawn_lessons(50) == drawn_lessons(50)


def test_a_search_is_offered_the_programs_of_like_wordings():
    alike, unlike = sketches_like([r"Compute the eigenvalues of $\begin{pmatrix}9&1\\1&9\end{pmatrix}$.", "Zzz."])
    assert (alike[0], unlike) == ("eigenvalues(_)", [])
