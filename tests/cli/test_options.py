"""What holds for the options of every command."""

import errno
import stat
from pathlib import Path

import pytest

import nms as library

MODEL = Path(__file__).parent.parent / "fixtures" / "models" / "nms"
WRITING = [("solve", "Find $f(1)$.", "--model", MODEL, "--out", "mine.csv"), ("graph", "$x$", "--out", "mine.svg")]


@pytest.mark.parametrize("command", WRITING, ids=lambda command: command[0])
@pytest.mark.parametrize("mode", [0o400, 0o660])
def test_out_replaces_a_file_only_with_force_and_keeps_its_permissions(command, mode, nms):
    (file := Path(command[-1])).write_text("mine")
    file.chmod(mode)
    assert "--force" in nms(*command, status=2).err
    assert file.read_text() == "mine"
    nms(*command, "--force")
    assert file.read_text() != "mine"
    assert stat.S_IMODE(file.stat().st_mode) == mode


def test_out_writes_through_a_link(nms):
    Path("link.svg").symlink_to("real.svg")
    assert "--force" in nms("graph", "$x$", "--out", "link.svg", status=2).err
    nms("graph", "$x$", "--out", "link.svg", "--force")
    assert Path("link.svg").is_symlink()
    assert "<svg" in Path("real.svg").read_text()


def test_a_full_disk_is_named_as_the_cause(nms, monkeypatch, tmp_path):
    def fail(*arguments, **options):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("matplotlib.figure.Figure.savefig", fail)
    assert nms("graph", "$x$", "--out", "g.svg", status=2).err == (
        f"Error: The disk is full at {tmp_path / 'g.svg'}. Free some space, and run the command again.\n"
    )


@pytest.mark.parametrize(
    "command", [("solve", "--file", "a.csv", "--file", "b.csv"), ("similar", "Why?", "--bank", "a.csv", "--bank=b.csv")]
)
def test_a_second_value_for_an_option_that_takes_one_is_refused(command, nms):
    assert "is given 2 times" in nms(*command, status=2).err


def bank(first):
    return "question,answer\n" + "".join(f"Solve $x+1={n + 1}$.,{n}\n" for n in range(first, first + 10))


def test_init_takes_every_bank(nms):
    files = {"a.jsonl": '{"problem": "Solve $2x=1$.", "answer": "1/2"}', "b.csv": bank(0), "old/b.csv": bank(10)}
    options = [part for name in (*files, "./b.csv") for part in ("--data", name)]
    assert nms("init", "study", *options, "--json", files=files).json["problems"] == 21
    answers = {problem.answer for problem in library.read_problems("study/data/banks")}
    assert answers == {"1/2", *map(str, range(20))}


@pytest.mark.parametrize(("name", "reason"), [("notes.pdf", "formats"), ("readme.csv", "such a name")])
def test_init_refuses_a_named_bank_that_gives_no_problem(name, reason, nms):
    done = nms("init", "study", "--data", "a.csv", "--data", name, status=2, files={"a.csv": bank(0), name: bank(10)})
    assert name in done.err and reason in done.err
    assert not Path("study").exists()
