"""The real command, as docs/start/tutorial.md starts it."""

import doctest
import re
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from nms.workflow.project.tools import environment

DOCS = Path(__file__).parents[2] / "docs"
TUTORIAL = (DOCS / "start/tutorial.md").read_text("utf-8")


@pytest.mark.skipif(not shutil.which("curl"), reason="The tutorial asks with curl.")
def test_it_answers_as_the_tutorial_says_and_stops_quietly(shell):
    [start] = re.findall(r"(?m)^nms serve.*", TUTORIAL)
    asked = re.findall(r"(?m)^(curl \S*/api/.*)\n```\s*```text\n(.*)", TUTORIAL)
    command, pipes = [*start.split(), "--port", "0"], {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=DOCS / "examples", env=environment(), text=True, **pipes) as server:
        try:
            [port] = re.findall(r"http://127\.0\.0\.1:(\d+)", server.stdout.readline())
            replies = [shell(DOCS, "bash", "-c", ask.replace("8000", port), no_proxy="*").stdout for ask, _ in asked]
        finally:
            server.send_signal(signal.SIGINT)
        assert (server.stderr.read(), server.wait()) == ("", 0)
    assert len(asked) == 2
    for (_, shown), reply in zip(asked, replies, strict=True):
        assert doctest.OutputChecker().check_output(shown, reply, doctest.ELLIPSIS), reply


@pytest.mark.parametrize(
    ("options", "message"),
    [(["--host", "0.0.0.0"], "NMS_TOKEN"), (["--allow-origin", "*"], "no origin"), (["--encoding", "gbk"], "--bank")],
)
def test_unsafe_or_idle_options_are_refused_before_it_listens(nms, options, message, monkeypatch):
    monkeypatch.delenv("NMS_TOKEN", raising=False)
    assert message in nms("serve", *options, status=2).err
