"""Reads a file of graded predictions."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from nms.errors import NMSError

Record = Mapping[str, Any]


def read_graded(path: Path) -> list[Record]:
    """Each also says whether it is `right`. In a file from before verdicts were stored, any equivalent answer is."""
    try:
        with path.open(encoding="utf-8") as lines:  # Not splitlines, which also cuts at U+2028 inside a text.
            records = [json.loads(line) for line in lines]
    except (OSError, ValueError) as error:
        raise NMSError(f"{path} cannot be read ({error}). Restore it, or make it again.") from error
    return [
        each | {"right": each["verdict"] == "right" if "verdict" in each else each["equivalent"]} for each in records
    ]
