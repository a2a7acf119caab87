"""Math23K (Wang et al., 2017): Chinese word problems, with the field's usual test and validation problems."""

import io
import json
import zipfile

from nms.data.files.json_text import concatenated_json
from nms.data.problem import Bank, Part, Problem
from nms.data.sources.cache import Upstream, on_github
from nms.reading.numerals import tex_of_key

PROBLEMS = on_github("math23k", "qinzhuowu/MWPGen/fe46d3c145480e5eb7b35b78baa7ae19c6e5e16b/data")
TEST = on_github("math23k", "SCNU203/Math23k/b1135a5dddc77bcc30b4e8b021b25c68d6e15dea")
VALID = on_github("math23k", "2003pro/Graph2Tree/05b48a1608b1ad8cd7a7246910d0ebfad63ff051/math23k/data")


def read_math23k(problems: Upstream = PROBLEMS, test: Upstream = TEST, valid: Upstream = VALID) -> Bank:
    """The raw text is used, and not the set's segmented one, because that is what a solver is given."""
    parts: dict[str, Part] = {record["id"]: "test" for record in _records(test.read("math23k_test.json"))}
    parts |= {record["id"]: "valid" for record in json.loads(valid.read("valid23k_processed.json"))}
    with zipfile.ZipFile(io.BytesIO(problems.read_bytes("Math_23K.zip"))) as archive:
        records = _records(archive.read("Math_23K.json").decode("utf-8"))
    return Bank(
        [
            Problem(
                f"math23k-{record['id']}",
                record["original_text"].strip(),
                tex_of_key(record["ans"]),
                equation=record["equation"],
                part=parts.get(record["id"], "train"),
            )
            for record in records
        ]
    )


def _records(text: str) -> list[dict[str, str]]:
    return [record for _, record in concatenated_json(text, "Math23K")]
