import json
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import packages_distributions
from pathlib import Path

import grimp
import pytest

import nms
from nms.models.base import Model
from nms.models.folder import load_model, save_model
from nms.models.table import ARCHITECTURES
from nms.storage import read_json
from nms.workflow.tracking.models import RUNTIME

MODELS = Path(__file__).parent / "fixtures" / "models"


@pytest.fixture
def copied(tmp_path):
    return shutil.copytree(MODELS / "nms", tmp_path / "另一个 folder")


@pytest.mark.parametrize("row", ["nms", "nms-sym"])
def test_a_released_model_answers_as_it_did_wherever_it_is_copied(row, tmp_path):
    noted = json.loads((MODELS / f"{row}.json").read_text("utf-8"))
    solver = nms.load(shutil.copytree(MODELS / row, tmp_path / "copy"))
    shutil.rmtree(tmp_path / "copy")
    assert solver.threshold == 0.5
    for solution, expected in zip(solver.solve(noted, guess=row == "nms"), noted.values(), strict=True):
        assert (solution.answer, solution.source) == (expected["answer"], expected["source"])
        if row == "nms":  # NMS-Sym is migrated, and gets a new confidence.
            assert solution.confidence == pytest.approx(expected["confidence"], abs=1e-5)


def test_the_digest_follows_the_files_and_not_their_place(copied):
    assert nms.load(copied).digest == nms.load(MODELS / "nms").digest != nms.load(MODELS / "nms-sym").digest


@pytest.mark.parametrize(
    ("change", "message"), [({"settings": {"architecture": "next"}}, "a newer one"), ({"settings": 3}, "damaged")]
)
def test_a_model_that_cannot_be_built_is_a_clear_error(change, message, copied):
    path = copied / "model.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(nms.NMSError, match=message):
        nms.load(copied)


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    """The released NMS-Sym, saved again and so with checksums."""
    folder, stored = tmp_path_factory.mktemp("checked"), read_json(MODELS / "nms-sym" / "model.json")
    save_model(folder, load_model(MODELS / "nms-sym")[0], stored["name"], stored["settings"], stored["task"])
    return folder


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        ("weights.safetensors", lambda old: old[: len(old) // 2].ljust(len(old), b"\0")),
        ("planner.json", lambda old: old.replace(b'"solve"', b'"dissolve"')),
        ("network.json", lambda old: old.replace(b'"f:x"', b'"f:y"')),
        ("model.json", lambda old: old.replace(b'"gru_size": 8', b'"gru_size": 4')),
        ("model.json", lambda old: old.replace(b'"threshold": 0.5', b'"threshold": 0.1')),
        ("planner.json", None),
    ],
)
def test_a_damaged_model_is_refused(name, damage, checked, tmp_path):
    file = shutil.copytree(checked, tmp_path / "copy") / name
    file.write_bytes(damage(file.read_bytes())) if damage else file.unlink()
    with pytest.raises(nms.NMSError, match=f"{name} is (damaged|missing)"):
        nms.load(file.parent)


def test_other_line_ends_and_a_file_beside_the_model_are_no_damage(checked, tmp_path):
    copy = shutil.copytree(checked, tmp_path / "copy")
    for file in copy.glob("*.json"):
        file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    (copy / "README.md").write_text("Our model.")
    assert nms.load(copy).solve("If $f(x)=2x^2+3$, what is $f(4)$?")[0].answer == "35"


def test_a_model_answers_where_numba_has_no_folder_to_write_in(shell, tmp_path):
    program = "import nms, sys; print(nms.load(sys.argv[1]).solve('If $f(x)=2x^2+3$, what is $f(4)$?')[0].answer)"
    # Numba then looks only for the folder of a notebook, and finds none.
    no_folder = {"NUMBA_CACHE_LOCATOR_CLASSES": "IPythonCacheLocator"}
    assert shell(tmp_path, sys.executable, "-c", program, MODELS / "nms-sym", **no_folder).stdout == "35\n"


def test_with_no_champion_the_error_says_what_to_do(set_params, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (set_params(tmp_path).artifacts / "runs").mkdir(parents=True)
    with pytest.raises(nms.NMSError, match=r"no champion.*nms run"):
        nms.load()


def test_a_bad_text_or_one_that_breaks_the_model_costs_only_its_own_row(monkeypatch):
    def solve(model, problems, task, sound=Model.solve):
        if "Break." in problems["text"].to_pylist():
            raise ValueError("broken")
        return sound(model, problems, task)

    monkeypatch.setattr(Model, "solve", solve)
    solver = nms.load(MODELS / "nms")
    texts = ["Find $f(1)$.", " ", None, "Break.", "x" * 10_001, "a\ud800", "Find $f(2)$."]
    solutions = solver.solve(texts, keep_going=True)
    for solution, word in zip(solutions[1:-1], ["empty", "None", "broken", "10,000", "encoding"], strict=True):
        assert word in solution.error
        assert (solution.answer, solution.confidence, solution.source) == ("", 0, "")
    assert [solutions[0], solutions[-1]] == [*solver.solve(texts[0]), *solver.solve(texts[-1])]
    with pytest.raises(nms.NMSError, match="Problem 2"):
        solver.solve(texts)


def test_a_released_model_declines_what_it_recalls_and_answers_what_it_computes():
    text = "If $f(x)=2x^{2}+3$, what is $f(4)$?"
    [recalled], [computed] = (nms.load(MODELS / row).solve(text) for row in ("nms", "nms-sym"))
    assert (recalled.answer, bool(recalled.guess), "recalled" in recalled.caution) == ("", True, True)
    assert (computed.answer, computed.guess, computed.caution) == ("35", "35", "")


def test_threads_get_what_one_thread_does():
    solver, texts = nms.load(MODELS / "nms"), [f"If $f(x)={n}x^2+x$, what is $f({n})$?" * n for n in range(1, 17)]
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(solver.solve, texts)) == list(map(solver.solve, texts))


def test_a_logged_model_requires_just_the_packages_that_its_code_imports():
    graph = grimp.build_graph("nms", include_external_packages=True, exclude_type_checking_imports=True, cache_dir=None)
    # Architectures, operations and the search's worker are reached by name.
    by_name = {address.partition(":")[0] for address in ARCHITECTURES.values()}
    starts = {
        "nms.workflow.tracking.served",
        *by_name,
        *graph.find_descendants("nms.programs"),
        *graph.find_descendants("nms.topics"),
    }
    reached = {module.partition(".")[0] for start in starts for module in graph.find_upstream_modules(start)}
    optional_or_implied = {"nms", "dgl", "distributed", "spacy", "mlflow", "pydantic_core", "sqlalchemy"}
    optional_or_implied |= {"transformers", "huggingface_hub"}
    distributions = packages_distributions()
    imported = {distributions[name][0].lower() for name in reached - sys.stdlib_module_names - optional_or_implied}
    assert imported == set(RUNTIME)
