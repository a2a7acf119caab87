"""Programs of general operations over a question's givens: how they are typed, run, checked and found."""

from nms.programs.messages import Job
from nms.programs.pool import outcomes_of
from nms.programs.program import Result, parse_program
from nms.reading.question import read_question


def run(program: str, text: str) -> Result:
    """One program, such as `greatest(solve(#0))`, on one question, within the limits on time and memory."""
    parsed = parse_program(program)
    [outcome] = outcomes_of([Job("nms.programs.running:run_in_turn", (read_question(text), [(parsed, 1)], 0))], 1, "")
    return outcome.items[0] if outcome.items else Result(parsed, "too large")
