"""Conic10K (Wu et al., 2023): Chinese high-school problems on conic sections."""

import csv
import io
import json
import re

from nms.data.problem import Bank, Part, Problem, Skipped
from nms.data.sources.cache import Upstream, on_github
from nms.data.sources.plain_answers import answer_to_tex

UPSTREAM = on_github("conic10k", "whyNLP/Conic10K/eff8fc9c18d979bfae79eb56fa6680c4b44f6b44/data")
FILES: dict[str, Part] = {"train.csv": "train", "dev.csv": "valid", "test.csv": "test"}

_CURVE_DECLARATION = re.compile(r":\s*(Ellipse|Hyperbola|Parabola)\b")


def read_conic10k(split_folder: str, upstream: Upstream = UPSTREAM) -> Bank:
    """All problems, in the parts of one published split: `dataset_easy` or `dataset_hard`."""
    bank = Bank()
    for file, part in FILES.items():
        name = f"{split_folder}/{file}"
        for row in csv.DictReader(io.StringIO(upstream.read(name), newline="")):
            if answer := answer_to_tex(row["answer_expressions"]):
                concept = curve_type(row["fact_expressions"])
                name_and_text = f"conic10k-{row['id']}", row["text"].strip()
                bank.problems.append(Problem(*name_and_text, answer, concept, part=part, annotation=annotation(row)))
            else:
                bank.skipped.append(Skipped(f"conic10k/{name}, id {row['id']}", "the answer is empty"))
    return bank


def annotation(row: dict[str, str]) -> str | None:
    """`conic10k: facts ? queries`, with the facts in the order in which the text completes them."""
    facts = [fact.strip() for fact in re.split(r"[;\n]", row["fact_expressions"]) if fact.strip()]
    queries = row.get("query_expressions", "").replace("\n", ";")
    spans = json.loads(row.get("fact_spans") or "[]")
    if len(spans) == len(facts):
        places = [[int(each) for each in re.findall(r"\d+", str(span))] or [0] for span in spans]  # Nested unevenly.
        ends = [(max(each[:2]), -each[0]) for each in places]
        facts = [fact for _, fact in sorted(zip(ends, facts, strict=True))]
    return f"conic10k: {';'.join(facts)} ? {queries}" if queries else None


def curve_type(facts: str) -> str:
    """The set has no concept labels, but its facts declare each curve, as in `G: Ellipse`."""
    curves = set(_CURVE_DECLARATION.findall(facts))
    if len(curves) > 1:
        return "several"
    return curves.pop().lower() if curves else "other"
