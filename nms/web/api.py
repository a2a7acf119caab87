"""The JSON routes. Their models and docstrings are the OpenAPI description."""

import tempfile
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, ConfigDict, Field, model_validator

from nms import __version__
from nms.checking.bank import CHUNK_SIZE
from nms.checking.findings import Finding, Verdict, counts_of
from nms.destination import Destination
from nms.errors import NMSError
from nms.grading.verdicts import grade
from nms.reporting.findings import write_findings
from nms.solver import Solution, Solver
from nms.tex.limits import MAX_TEXT_LENGTH
from nms.web.banks import MOST_UPLOADS, OWN, Banks, HeldBank, State

MOST_TEXTS, MOST_MATCHES = 100, 100

router = APIRouter()
Text = Annotated[str, Field(max_length=MAX_TEXT_LENGTH)]


async def _solver(request: Request) -> Solver:
    return request.app.state.solver


async def _banks(request: Request) -> Banks:
    return request.app.state.banks


TheSolver = Annotated[Solver, Depends(_solver)]
TheBanks = Annotated[Banks, Depends(_banks)]


def held_bank(bank: str, banks: TheBanks) -> HeldBank:
    if held := banks.get(bank):
        return held
    cause = "This server was started without --bank" if bank == OWN else "That bank is no longer held"
    raise HTTPException(404, f"{cause}. Upload one.")


def checked_bank(held: Annotated[HeldBank, Depends(held_bank)]) -> HeldBank:
    if held.state != "checked":
        raise HTTPException(409, "The bank has not been checked yet. Start its check, and wait for it.")
    return held


Held = Annotated[HeldBank, Depends(held_bank)]
Checked = Annotated[HeldBank, Depends(checked_bank)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class ToSolve(Body):
    """Either one `text` or several `texts`."""

    text: str | None = Field(None, examples=["Solve $3x+1=10$."])
    texts: list[str] | None = Field(None, max_length=MOST_TEXTS)
    guess: bool = Field(False, description="Give the best try as the answer even where the model declines.")

    @model_validator(mode="after")
    def _has_one(self) -> Self:
        if (self.text is None) == (self.texts is None):
            raise ValueError("give either text or texts")
        return self


class ToGrade(Body):
    given: Text = Field(description="The answer to grade.", examples=["0.5"])
    key: Text | None = Field(None, description="Without one, the question is solved.", examples=["1/2"])
    question: Text | None = None


class Graded(BaseModel):
    verdict: Literal["right", "wrong form", "wrong", "unreadable", "not marked"]
    reason: str


class ToMatch(Body):
    text: Text
    top: int = Field(10, ge=1, le=MOST_MATCHES)
    bank: str = Field(OWN, description="An upload's id. The default is the bank that the server was started with.")


class Match(BaseModel):
    id: str
    place: str
    text: str
    answer: str | None
    concept: str | None
    score: float


class BankStatus(BaseModel):
    id: str
    name: str
    state: State
    problems: int
    skipped: int
    done: int
    counts: dict[Verdict, int]
    error: str


@router.get("/health")
async def health() -> dict[str, str]:
    """Answers once the model has loaded. It needs no token."""
    return {"status": "ok", "version": __version__}


@router.post("/api/solve")
def solve(asked: ToSolve, solver: TheSolver) -> Solution | list[Solution]:
    """A solution for `text`, or a list for `texts`, in which a bad text gets an `error`."""
    if asked.texts is None:
        return solver.solve([asked.text or ""], guess=asked.guess)[0]
    chunks = (asked.texts[start : start + CHUNK_SIZE] for start in range(0, len(asked.texts), CHUNK_SIZE))
    return [each for chunk in chunks for each in solver.solve(chunk, guess=asked.guess, keep_going=True)]


@router.post("/api/grade", name="grade")
def graded(asked: ToGrade, solver: TheSolver) -> Graded:
    """The verdict on an answer. It is `not marked` if there is no key and the model declines the question."""
    key = (asked.key or "").strip()
    if not key and not (asked.question or "").strip():
        raise NMSError("There is nothing to grade by. Give a key or a question.")
    if not key and not (key := solver.solve([asked.question or ""])[0].answer):
        return Graded(verdict="not marked", reason="The model cannot solve this question, so it needs a key.")
    return Graded(**vars(grade(key, asked.given, asked.question)))


@router.post("/api/similar", response_model=list[Match])
def similar(asked: ToMatch, banks: TheBanks) -> list[dict[str, Any]]:
    """A bank's problems that are most like the text, the nearest first."""
    return held_bank(asked.bank, banks).similar(asked.text, asked.top)


_FILE = {"content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}


@router.post("/api/banks", status_code=201, openapi_extra={"requestBody": _FILE})
async def upload(
    request: Request, banks: TheBanks, name: str, text: str = "", answer: str = "", encoding: str = ""
) -> BankStatus:
    """Reads the body as a file of this `name`. `text` and `answer` name columns that are not found by themselves."""
    columns = {field: column for field, column in (("text", text), ("answer", answer)) if column}
    content = None if banks.is_full else await request.body()
    bank = None if content is None else await run_in_threadpool(banks.add, name, content, columns, encoding or None)
    if not bank:
        raise HTTPException(429, f"The server holds {MOST_UPLOADS} uploads already. Close one, or try again later.")
    return status(bank, held_bank(bank, banks))


@router.get("/api/banks/{bank}")
def status(bank: str, held: Held) -> BankStatus:
    """How far its check has come."""
    sizes = {"problems": len(held.bank.problems), "skipped": len(held.bank.skipped), "done": held.done}
    return BankStatus(
        id=bank, name=held.name, state=held.state, counts=counts_of(held.findings), error=held.error, **sizes
    )


@router.post("/api/banks/{bank}/check", status_code=202)
def check(bank: str, held: Held, banks: TheBanks) -> BankStatus:
    """Starts to check its keys."""
    banks.start_check(held)
    return status(bank, held)


@router.get("/api/banks/{bank}/findings")
def findings(held: Checked) -> list[Finding]:
    """As `nms check --json` lists them."""
    return held.findings


@router.get("/api/banks/{bank}/findings.{kind}", response_class=Response)
def download(held: Checked, kind: Literal["xlsx", "csv", "html"]) -> Response:
    """As `nms check --out` writes them."""
    with tempfile.TemporaryDirectory(prefix="nms-findings-") as folder:
        write_findings(Destination(path := Path(folder, f"findings.{kind}")), held.name, held.findings)
        content = path.read_bytes()
    return Response(
        content, 200, {"Content-Disposition": f"attachment; filename={path.name}"}, "application/octet-stream"
    )


@router.delete("/api/banks/{bank}", status_code=204)
def forget(bank: str, banks: TheBanks) -> None:
    """Stops an upload's check, and forgets the upload."""
    banks.drop(bank)
