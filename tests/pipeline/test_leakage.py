import json

from nms.data.generator import generate
from nms.models.table import ARCHITECTURES, tasks_of

FORMULA_ROWS = [name for name in ARCHITECTURES if "formula" in tasks_of(name)]


def test_nothing_that_is_fitted_depends_on_a_test_problem(set_params, run_stages, contents, tmp_path):
    """Two banks differ in their test problems alone, so every vocabulary, vector, trial and model must be equal."""

    def run(folder, test_problems):
        rows = [
            {"text": problem.text, "answer": problem.answer, "split": "train"} for problem in generate(80, seed=0)
        ] + [{"text": text, "answer": answer, "split": "test"} for text, answer in test_problems]
        study = set_params(
            folder,
            data={"source": "data/bank.jsonl"},
            split={"names": ["official"]},
            embed={"min_count": 1},
            grid={"models": FORMULA_ROWS},
            models={"nms-sym-f": {}},
            train={"epochs": 1},
        )
        (folder / "data").mkdir()
        (folder / "data" / "bank.jsonl").write_text("\n".join(map(json.dumps, rows)))
        run_stages(study, ["parse", "graph", "split", "embed", "search", "explore", "tune", "train"])
        fitted = (contents(study.artifacts / name) for name in ("embeddings", "programs", "runs"))
        return {name: content for files in fitted for name, content in files.items()}

    first = run(tmp_path / "first", [(problem.text, problem.answer) for problem in generate(20, seed=5)])
    second = run(tmp_path / "second", [(f"A zebra has $\\aleph_{n}$ stripes.", r"\beth" * 60) for n in range(30)])

    assert {
        "tuning/nms.json",
        "official/nms-sym.parquet",
        "official/word2vec/vocabulary.json",
        "official/nms-0/model/weights.safetensors",
    } < first.keys()
    differing = {name for name in first | second if first[name] != second[name]}
    assert differing == {f"official/{row}-0/predictions.json" for row in [*FORMULA_ROWS, "nms-tuned"]}
