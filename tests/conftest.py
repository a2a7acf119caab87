"""Small seeded problems, models and studies."""

import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import torch
import yaml

from nms import NMSError
from nms.config import TrainParams
from nms.data.generator import generate
from nms.data.problem import Problem
from nms.data.tables import side_by_side
from nms.data.tasks import TASKS
from nms.data.tasks.base import Answer
from nms.data.vocabulary import Vocabulary
from nms.data.words.parser import PARSERS, load_parser
from nms.determinism import reproducible
from nms.models import table
from nms.models.base import Prediction, TrainingData
from nms.models.embeddings.table import EMBEDDINGS
from nms.models.embeddings.vectors import TokenVectors
from nms.models.most_frequent import MostFrequent
from nms.models.table import make_model
from nms.study import Study
from nms.training.loop import Loop
from nms.workflow.project.tools import environment

ROOT = Path(__file__).parent.parent
NEURAL = ["seq2seq-gru", "seq2seq-bigru", "seq2seq-rmc", "seq2seq-attn", "transformer", "nms-f", "nms", "nms-copy"]

WORD_MODELS = ["word-transformer", "dns", "t-rnn", "group-attn", "gts", "graph2tree"]

# No test may reach a store or a study of whoever runs it.
for variable in ("MLFLOW_TRACKING_URI", "MLFLOW_REGISTRY_URI", "DVC_ROOT"):
    os.environ.pop(variable, None)
torch.set_num_threads(1)


@pytest.fixture(autouse=True, scope="session")
def own_cache(tmp_path_factory):
    """Parallel workers share it, so that the examples are searched and the released model is migrated only once."""
    base = tmp_path_factory.getbasetemp()
    os.environ["NMS_CACHE_DIR"] = str((base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "cache")


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


@pytest.fixture(params=NEURAL)
def neural_name(request):
    return request.param


@pytest.fixture(scope="session")
def table_of():
    """Problems, or (text, answer) pairs, as a parsed table with their graphs."""

    def table_of(problems):
        problems = [each if isinstance(each, Problem) else Problem(str(n), *each) for n, each in enumerate(problems)]
        task = TASKS["formula"]
        return side_by_side(task.parse(problems), task.graph([problem.text for problem in problems]))

    return table_of


@pytest.fixture(scope="session")
def data_of():
    """Training data with random vectors, which validates on its training problems unless given others."""

    def data_of(train, valid=None, size=32):
        vectors = {}
        for name, (column, _) in EMBEDDINGS.items():
            if column not in train.column_names:
                continue
            vocabulary = Vocabulary.fit(train["graph" if column == "graph" else "tokens"])
            values = np.random.default_rng(0).normal(size=(len(vocabulary), size)).astype(np.float32)
            vectors[name] = TokenVectors(vocabulary, values)
        task = TASKS["word" if "quantities" in train.column_names else "formula"]
        return TrainingData(train, train if valid is None else valid, vectors, task)

    return data_of


@pytest.fixture(scope="session")
def twenty(table_of, data_of):
    return data_of(table_of(generate(20, seed=1)))


@pytest.fixture(params=WORD_MODELS)
def word_model(request):
    return request.param


@pytest.fixture(scope="session")
def parsers():
    """Skips a test if spaCy's parsers are missing, except in CI."""
    try:
        for language in PARSERS:
            load_parser(language)
    except NMSError as error:
        if os.environ.get("NMS_REQUIRE_PARSERS"):
            raise
        pytest.skip(str(error))


WORD_PATTERNS = [
    ("{who} has {a} {things} and finds {b} more. How many {things} has {who} now?", "{a}+{b}"),
    ("{who} gives away {b} of {a} {things}. How many are left?", "{a}-{b}"),
    ("Each of {a} boxes holds {b} {things}, and {c} break. How many are whole?", "{a}*{b}-{c}"),
    ("{who} buys {a} red and {b} blue {things} for {c} friends. How many does each get?", "({a}+{b})/{c}"),
    ("{who} is {c} years old and has {a} dozen {things}. How many {things} is that?", "{a}*12"),
    ("仓库有{a}袋米，运走了{b}%，还剩多少袋？", "{a}*(1-{b}%)"),
    ("甲有{a}元，用去{b}元；乙有{c}元，又得{d}元。甲是乙的几倍？", "({a}-{b})/({c}+{d})"),
]


@pytest.fixture(scope="session")
def word_problems():
    """Seven kinds of word problem in turn, with equations and no answers."""

    def word_problems(count, seed=0):
        random, problems = np.random.default_rng(seed), []
        for number in range(count):
            a, b, c, d = sorted(random.choice(range(13, 99), 4, replace=False), reverse=True)
            words = {"who": random.choice(["Ada", "Ben", "Cy"]), "things": random.choice(["pens", "eggs", "cups"])}
            text, equation = (part.format(a=a, b=b, c=c, d=d, **words) for part in WORD_PATTERNS[number % 7])
            problems.append(Problem(str(number), text, equation=f"x={equation}"))
        return problems

    return word_problems


@pytest.fixture(scope="session")
def word_table_of(parsers):
    task = TASKS["word"]
    return lambda problems: side_by_side(task.parse(problems), task.graph([problem.text for problem in problems]))


@pytest.fixture(scope="session")
def word_data(word_problems, word_table_of, data_of):
    return data_of(word_table_of(word_problems(21)))


@pytest.fixture(scope="session")
def untrained():
    def untrained(name, data, **settings):
        model = make_model(name, settings)
        model.prepare(data, init_std=None)
        model.network.eval()
        return model

    return untrained


@pytest.fixture(scope="session")
def trained():
    def trained(name, data, settings=None, seed=0, checkpoint=None, on_epoch=None, **params):
        params = TrainParams(**{"learning_rate": 0.01, "init_std": None, "device": "cpu", **params})
        loop = Loop(params, seed, checkpoint=checkpoint, on_epoch=on_epoch)
        with reproducible(seed, threads=1):
            model = make_model(name, settings or {})
            model.fit(data, loop)
        return model, loop.history

    return trained


class Scripted(MostFrequent):
    """Stands for a model that computes. A problem reads `Say ANSWER at CONFIDENCE`, and may end in `but DOUBT`."""

    inputs = Vocabulary(["every word is new"])
    prediction = Prediction([], 0.0)

    def solve(self, problems, task):
        assert not any(row.get("answer") for row in problems.to_pylist())
        said = [re.match(r"Say (\S*) at ([\d.]+)(?: but (.*))?", text) for text in problems["text"].to_pylist()]
        return [
            (Answer(text, None, (f"say {text}",), "program", (text,), f"=the number {text}", "B", doubt), float(sure))
            for text, sure, doubt in (each.groups("") for each in said)
        ]


@pytest.fixture
def scripted_model(monkeypatch):
    """It is also the architecture `scripted`, for the length of the test."""
    monkeypatch.setitem(sys.modules, "scripted", SimpleNamespace(Scripted=Scripted))
    for architectures in (table._FOR_FORMULAS, table.ARCHITECTURES):
        monkeypatch.setitem(architectures, "scripted", "scripted:Scripted")
    return make_model("scripted", {})


TINY = {
    "data": {"source": "generated", "size": 150},
    "split": {"names": [60, 80], "validation": 0.2},
    "embed": {"size": 16, "epochs": 1},
    "grid": {"models": ["most-frequent", "nms-f", "nms"], "tuned": ["nms"]},
    "train": {"epochs": 2, "batch_size": 32, "optimiser": "adam", "learning_rate": 0.006, "device": "cpu"},
    "tune": {"trials": 2, "epochs": 2, "startup_trials": 2, "warmup_epochs": 1},
}


@pytest.fixture(scope="session")
def set_params():
    """Lays changes over a folder's `params.yaml`, or over the tiny study's if it has none or `tiny` is set."""

    def lay_over(block, changes):
        for key, value in changes.items():
            block[key] = lay_over(block.get(key, {}), value) if isinstance(value, dict) else value
        return block

    def set_params(folder, tiny=False, **changes):
        path = folder / "params.yaml"
        params = yaml.safe_load((path if path.exists() else ROOT / "params.yaml").read_text())
        if tiny or not path.exists():
            lay_over(params, TINY)
        folder.mkdir(exist_ok=True)
        path.write_text(yaml.safe_dump(lay_over(params, changes)))
        return Study(folder)

    return set_params


@pytest.fixture(scope="session")
def run_stages():
    """Calls the stage scripts' functions in this process, without DVC. `only` names those to run."""
    stages = {path.stem: runpy.run_path(str(path)) for path in (ROOT / "stages").glob("*.py")}

    def run_stages(study, only=None):
        splits = [(name,) for name in study.params.split.names]
        calls = {
            "parse": ("parse", [()]),
            "graph": ("graph", [()]),
            "split": ("split", splits),
            "embed": ("embed", splits),
            "search": ("search", splits),
            "explore": ("explore", splits),
            "tune": ("tune_model", [(model,) for model in study.params.grid.tuned]),
            "train": ("train", [(cell.model, cell.split, str(cell.seed)) for cell in study.cells()]),
            "evaluate": ("evaluate", splits),
            "report": ("write_report", [()]),
        }
        for stage in only or calls:
            function, argument_lists = calls[stage]
            for arguments in argument_lists:
                stages[stage][function](study, *arguments)
        return study

    return run_stages


@pytest.fixture(scope="session")
def _finished_once(set_params, run_stages, tmp_path_factory):
    return run_stages(set_params(tmp_path_factory.mktemp("finished")))


@pytest.fixture
def finished(_finished_once, tmp_path):
    """The tiny study, run up to its report, in a folder of this test's own."""
    return Study(shutil.copytree(_finished_once.root, tmp_path / "study"))


@pytest.fixture(scope="session")
def contents():
    """Each file under a folder, by its inner name."""
    return lambda folder: {
        str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


@pytest.fixture(scope="session")
def shell():
    """Runs `nms`, `dvc` or `git` as a user of this environment would, and checks its exit status."""

    def shell(folder, *command, status=0, **variables):
        identity = {f"GIT_{who}_{part}": "tests" for who in ("AUTHOR", "COMMITTER") for part in ("NAME", "EMAIL")}
        settings = environment() | identity | variables
        done = subprocess.run(command, cwd=folder, env=settings, capture_output=True, text=True, timeout=900)
        assert done.returncode == status, done.stdout + done.stderr
        return done

    return shell
