"""`make check-repro`: one tiny study, run from a copy of the checkout and from the built wheel."""

import ast
import re
import shutil
import site
import sys
import venv
from pathlib import Path

import grimp
import pytest
import yaml

from nms.models.embeddings.table import EMBEDDINGS
from nms.models.table import ARCHITECTURES, tasks_of
from nms.storage import read_json
from nms.workflow.project.stage_code import code_of

pytestmark = pytest.mark.repro

ROOT = Path(__file__).parent.parent.parent
STAGES = yaml.safe_load((ROOT / "dvc.yaml").read_text())["stages"]
ROWS = [name for name in ARCHITECTURES if "formula" in tasks_of(name) and name != "nms-sym-f"]
STUDY = {"grid": {"models": ROWS}, "split": {"names": [80]}}
SOURCE = (
    "nms",
    "stages",
    "data/README.md",
    "dvc.yaml",
    "plugins.version",
    ".dvcignore",
    ".dvc/config",
    ".dvc/.gitignore",
    ".gitignore",
)


def copy_source(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)


def stages_run(output):
    return set(re.findall(r"Running stage '(.+)':", output.stdout + output.stderr))


@pytest.fixture(scope="module")
def checkout(tmp_path_factory, shell, set_params):
    """Run by plain `dvc repro`. Returns the study, and a function that calls DVC in it."""
    folder = tmp_path_factory.mktemp("checkout")
    copy_source(folder, *SOURCE)
    shell(folder, "git", "init")
    study = set_params(folder, **STUDY)

    def dvc(*arguments):
        return shell(folder, "dvc", *arguments, PYTHONPATH=str(folder), PYTHONHASHSEED="1")

    assert dvc("repro").stdout.count("test scores on generated problems") == 1
    return study, dvc


def installed(package, folder, shell):
    """The Python of a new environment with NMS in it, which borrows this one's libraries."""
    venv.create(folder / "env", symlinks=True)
    python, [packages] = folder / "env" / "bin" / "python", folder.glob("env/lib/*/site-packages")
    (packages / "libraries.pth").write_text("\n".join(site.getsitepackages()))
    offline = "--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed"
    shell(folder, sys.executable, "-m", "pip", "--python", python, "install", *offline, package)
    assert shell(folder, python, "-c", "import nms; print(nms.__file__)").stdout.startswith(str(packages))
    return python


@pytest.fixture(scope="module")
def wheel(tmp_path_factory, shell):
    folder = tmp_path_factory.mktemp("wheel")
    shell(ROOT, sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder)
    return installed(*folder.glob("*.whl"), folder, shell)


@pytest.fixture(scope="module")
def git_url(tmp_path_factory, shell):
    folder = tmp_path_factory.mktemp("git")
    copy_source(folder / "repository", *SOURCE, "pyproject.toml", "params.yaml", "README.md", "LICENSE")
    for command in (["init"], ["add", "."], ["commit", "--message", "All"]):
        shell(folder / "repository", "git", *command)
    return installed(f"git+{(folder / 'repository').as_uri()}", folder, shell)


@pytest.mark.parametrize("way", ["wheel", "git_url"])
def test_the_ready_model_answers_straight_after_installing(way, request, shell, tmp_path):
    python, cases = request.getfixturevalue(way), ROOT / "tests/cases/ready.jsonl"
    done = shell(tmp_path, python, ROOT / "benchmarks/questions.py", "--cases", cases)
    assert re.fullmatch(r"\d+ right, \d+ rightly declined\n", done.stdout)
    assert "2x(x-3)(x+3)" in shell(tmp_path, python.with_name("nms"), "solve", "Factor 2x^3-18x.").stdout


@pytest.fixture(scope="module")
def from_wheel(wheel, tmp_path_factory, shell, set_params):
    """Made by `nms init` and run by `nms run --jobs 2`."""
    folder, python = tmp_path_factory.mktemp("installed"), wheel
    shell(folder, python.with_name("nms"), "init", "study")
    study = set_params(folder / "study", tiny=True, **STUDY)
    shell(study.root, python.with_name("nms"), "run", "--jobs", "2", PYTHONHASHSEED="2")
    return study


def test_both_give_identical_models_predictions_and_metrics(checkout, from_wheel, contents):
    study, _ = checkout
    assert len(contents(study.results)) == len(study.params.grid.rows) + 6
    assert contents(study.results) == contents(from_wheel.results)
    made = {name: content for name, content in contents(study.artifacts).items() if not name.startswith("code/")}
    assert made == contents(from_wheel.artifacts)


def test_a_second_run_does_nothing(checkout, from_wheel, shell):
    assert stages_run(checkout[1]("repro")) == set()
    assert shell(from_wheel.root, "dvc", "status", "--json").stdout.strip() == "{}"


def test_changing_one_models_parameter_reruns_only_what_depends_on_it(checkout, set_params):
    study, dvc = checkout
    set_params(study.root, models={"seq2seq-gru": {"gru_size": 20}})
    assert stages_run(dvc("repro")) == {
        "explore@80",
        "train@seq2seq-gru-80-0",
        "evaluate@80",
        "report",
        "page",
        "track",
    }
    assert read_json(study.artifacts / "runs/80/seq2seq-gru-0/run.json")["settings"]["gru_size"] == 20


def test_a_change_to_the_solver_retrains_no_baseline(checkout):
    study, dvc = checkout
    with (study.root / "nms/topics/gathering.py").open("a") as source:
        source.write("# Changed.\n")
    assert {stage for stage in stages_run(dvc("repro")) if stage.startswith(("train", "tune", "embed"))} == {
        "train@nms-sym-80-0",
        "train@ready-80-0",
        "train@adapted-80-0",
    }


def test_editing_another_systems_answers_scores_them_again_and_retrains_nothing(checkout, set_params):
    study, dvc = checkout
    set_params(study.root, evaluate={"external": {"llm": "data/llm.csv"}})
    for answer in ("1", "2"):
        (study.root / "data/llm.csv").write_text(f"id,prediction\n{read_json(study.split('80'))['test'][0]},{answer}\n")
        assert stages_run(dvc("repro")) == {"parse", "evaluate@80", "report", "page", "track"}


@pytest.mark.parametrize("stage", [stage for stage in STAGES if stage != "code"])
def test_a_stages_deps_cover_the_code_that_it_imports(stage):
    graph = grimp.build_graph("nms", exclude_type_checking_imports=True, cache_dir=None)
    # A planner's code reaches the stages that train it as a digest in its file of programs.
    for home in {target.partition(":")[0] for target in ARCHITECTURES.values() if "planner" not in target}:
        graph.add_import(importer="nms.models.table", imported=home)
    for home in {function.partition(":")[0] for _, function in EMBEDDINGS.values()}:
        graph.add_import(importer="nms.models.embeddings.table", imported=home)
    script = Path(STAGES[stage]["cmd"].split()[1])
    assert {str(script), f"artifacts/code/{script.stem}"} <= set(STAGES[stage]["deps"])

    waiting, reached = set(), set()
    for node in ast.walk(ast.parse((ROOT / script).read_text())):
        if isinstance(node, ast.ImportFrom):
            waiting |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
        elif isinstance(node, ast.Import):
            waiting |= {alias.name for alias in node.names}
    while waiting := (waiting & graph.modules) - reached:
        reached |= waiting
        packages = {module.rpartition(".")[0] for module in waiting}
        waiting = packages.union(*map(graph.find_modules_directly_imported_by, waiting))

    paths = [ROOT.joinpath(*module.split(".")) for module in reached]
    files = [path / "__init__.py" if path.is_dir() else path.with_suffix(".py") for path in paths]
    assert "nms.stage" in reached
    assert [file for file in files if not any(map(file.is_relative_to, code_of(script.stem)))] == []
