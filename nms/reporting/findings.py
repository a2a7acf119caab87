"""A check's findings as a spreadsheet, or as one HTML file that needs no network and runs no script."""

from collections.abc import Sequence
from pathlib import Path

from nms.checking.findings import Finding, counts_of
from nms.data.files.writing import WRITERS, write_rows
from nms.destination import Destination
from nms.errors import NMSError
from nms.reporting.rendering import rendered

PAGE = ".html"
MOST_TYPESET = 1_000  # Of each verdict. The rest are plain text, or a browser would hang on a large bank.


def check_findings_destination(out: Destination, source: Path | None = None) -> None:
    if out.path.suffix.lower() not in (PAGE, *WRITERS):
        formats = ", ".join((PAGE, *WRITERS))
        raise NMSError(f"{out.path} is in no format that can be written. End its name in one of {formats}.")
    out.check(source)


def write_findings(out: Destination, bank: str, findings: Sequence[Finding]) -> None:
    if out.path.suffix.lower() != PAGE:
        write_rows(out, [vars(each) for each in findings])
        return
    counts = counts_of(findings)
    groups = {verdict: [each for each in findings if each.verdict == verdict] for verdict in counts}
    page = rendered("check.html", bank=bank, counts=counts, groups=groups, most=MOST_TYPESET)
    with out.writing() as scratch:
        scratch.write_text(page, encoding="utf-8", newline="\n")
