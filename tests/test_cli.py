import re
import sys
from pathlib import Path

import pytest
from typer.main import get_command

import nms
from nms.cli import app
from nms.workflow.project.template import study_names


def test_importing_nms_and_asking_for_help_load_nothing_heavy(shell, tmp_path):
    for command in ([sys.executable, "-c", "import nms; nms.formula_graph('$x$')"], ["nms", "--help"]):
        loaded = shell(tmp_path, *command, PYTHONPROFILEIMPORTTIME="1").stderr.split()
        assert "nms.errors" in loaded
        assert not {"torch", "mlflow", "sympy", "dvc", "numba"} & set(loaded)


def test_inspect_graph_and_score_load_no_torch(shell, tmp_path):
    (tmp_path / "bank.csv").write_text("text,answer,split\nAdd $1+1$.,2,train\nAdd $1+2$.,3,test\n")
    commands = [["inspect", "bank.csv"], ["graph", "$x$", "--out", "x.svg"], ["score", "bank.csv", "bank.csv"]]
    program = f"import sys; from nms.cli import app; [app(c, standalone_mode=False) for c in {commands}]"
    shell(tmp_path, sys.executable, "-c", f"{program}; assert not {{'torch', 'mlflow', 'dvc'}} & set(sys.modules)")


def test_every_public_name_can_be_reached():
    assert [getattr(nms, name).__name__ for name in nms.__all__] == nms.__all__
    assert not hasattr(nms, "nothing")


def test_the_help_lists_every_study(shell, tmp_path):
    words = shell(tmp_path, "nms", "init", "--help", COLUMNS="200").stdout.replace(",", " ").replace(".", " ").split()
    assert set(study_names()) <= set(words)


def test_every_option_is_documented():
    docs = Path(__file__).parent.parent / "docs"
    pages = "".join(
        (docs / name).read_text("utf-8")
        for name in ("reference/commands.md", "guides/similar.md", "guides/checking.md", "guides/serving.md")
    )
    group = get_command(app)
    options = {name for each in (group, *group.commands.values()) for param in each.params for name in param.opts}
    assert "--only-listed" in options
    assert {name for name in options if name.startswith("-")} <= set(re.findall(r"(?<=[` ])--?[a-z][a-z-]*", pages))


@pytest.mark.parametrize(
    ("command", "message"),
    [(["run"], "nms init"), (["ui"], "nms init"), (["init", "here", "--study", "conik10k"], "Did you mean conic10k?")],
)
def test_a_mistake_is_one_message_and_status_2(command, message, shell, tmp_path):
    done = shell(tmp_path, "nms", *command, status=2)
    assert done.stdout == ""
    assert message in done.stderr
    assert len(done.stderr.splitlines()) == 1
    assert list(tmp_path.iterdir()) == []
