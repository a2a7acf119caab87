"""The parts of the page that the server typesets. They are no part of the API."""

import re
import threading
from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import HTMLResponse

from nms.checking.findings import VERDICTS, Verdict
from nms.errors import NMSError
from nms.reading.pieces import repaired
from nms.reading.question import read_question
from nms.reporting.rendering import rendered
from nms.tex.graph import formula_graph
from nms.tex.limits import fault_in_text
from nms.tex.segments import find_formulas
from nms.web.api import Body, Checked, Text, TheBanks, TheSolver, ToMatch, similar
from nms.web.banks import MOST_PROBLEMS, OWN
from nms.web.guards import MAX_BODY_MEGABYTES

PAGE_SIZE, MOST_NODES = 20, 200
EXAMPLES = {
    "Quadratic": "Solve x^2 - 2x - 8 = 0.",
    "Inequality": "Solve |2x - 3| <= 5.",
    "System": "Solve the system y = x^2 - 1, y = x + 1.",
    "Factoring": "Factor 2x^3 - 18x.",
    "Derivative": "Find the derivative of f(x) = x^2 sin(x).",
    "Integral": r"Evaluate $\int_0^2 x e^{x}\,dx$.",
    "Ellipse": "Find the foci of the ellipse x^2/25 + y^2/9 = 1.",
    "Story": "Omar buys 3 notebooks for $2.50 each. He pays with a $10 bill. How much change does he get?",
    "方程": "解方程：3(x-2)=2x+5",
}
# By the first pattern that a caution matches.
_ADVICE = {
    "could not read": "Compare the typeset problem with what you meant. Close every bracket, or put TeX in $ signs.",
    "no use for|does not know the word": "Leave out what the question does not need, and ask it in a textbook's words.",
    "enough data": "Check that every number and condition is there. It cannot see a picture or a table.",
    "undefined|not a real number": "Check the signs and the denominators. If complex numbers are meant, say so.",
    "too large": "Try smaller numbers, or one step at a time.",
    "of the options": "Check the options, or ask without them.",
    "not proved": "It found a value only numerically. Look at its best try, and test that yourself.",
    "": 'Ask for one thing at a time, in plain words such as "Solve", "Factor" or "Find the derivative of".',
}

router = APIRouter(include_in_schema=False, default_response_class=HTMLResponse)
_DRAWING = threading.Lock()  # Matplotlib's settings belong to the whole process.


class Typed(Body):
    text: Text

    @property
    def sound(self) -> str:
        if fault := fault_in_text(self.text):
            raise NMSError(f"The problem is too large: {fault}. Shorten it.")
        return self.text


@router.get("/")
def page(banks: TheBanks) -> str:
    limits = {"megabytes": MAX_BODY_MEGABYTES, "most_problems": MOST_PROBLEMS}
    return rendered("web/index.html", examples=EXAMPLES, verdicts=VERDICTS, has_own_bank=bool(banks.get(OWN)), **limits)


@router.get("/page/findings.css")
def style() -> Response:
    return Response(rendered("findings.css"), media_type="text/css")


@router.post("/page/typeset")
def typeset(typed: Typed) -> str:
    return rendered("web/typeset.html", text=repaired(typed.sound))


@router.post("/page/solution")
def solution(typed: Typed, solver: TheSolver) -> str:
    from nms.drawing.charts import chart_of  # A server that only answers the API needs no Matplotlib.

    [found] = solver.solve([typed.sound], guess=True)
    is_sure = bool(found.answer) and not found.caution
    return rendered(
        "web/solution.html",
        solution=found,
        is_sure=is_sure,
        why=re.sub(r"^This is only a guess: |^The model found no answer: ", "", found.caution),
        advice=next(advice for pattern, advice in _ADVICE.items() if re.search(pattern, found.caution)),
        chart=chart_of(read_question(typed.text), found.answer if is_sure else ""),
        has_formula=bool(find_formulas(typed.text, bare=True)),
    )


@router.post("/page/graph")
def graph(typed: Typed) -> Response:
    from nms.drawing.picture import picture_of

    built = formula_graph(typed.sound)
    if not 0 < len(built.nodes) <= MOST_NODES:
        raise NMSError(f"The page draws graphs of 1 to {MOST_NODES} nodes. For a larger one, use nms graph.")
    with _DRAWING:
        return Response(picture_of(built, find_formulas(typed.text, bare=True), "svg")[0], media_type="image/svg+xml")


@router.post("/page/similar")
def matches(asked: ToMatch, banks: TheBanks, but: str | None = None) -> str:
    found = [each for each in similar(asked, banks) if each["id"] != but]
    return rendered("web/similar.html", matches=found)


@router.get("/page/banks/{bank}")
def findings(held: Checked, verdict: Verdict, start: Annotated[int, Query(ge=0)] = 0) -> str:
    own = [each for each in held.findings if each.verdict == verdict]
    shown = own[start : start + PAGE_SIZE]
    return rendered("web/findings.html", findings=shown, verdict=verdict, end=start + len(shown), total=len(own))
