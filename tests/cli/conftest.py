"""Calls the `nms` command in this process, in a folder of the test's own."""

import json
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from nms.cli import main


class Done(NamedTuple):
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def nms(tmp_path, monkeypatch, capsys):
    """`files` are written first, and a mistake must be a message alone."""
    monkeypatch.chdir(tmp_path)

    def nms(*arguments, status=0, files=None):
        for name, content in (files or {}).items():
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        capsys.readouterr()
        monkeypatch.setattr(sys, "argv", ["nms", *map(str, arguments)])
        with pytest.raises(SystemExit) as ending:
            main()
        done = Done(*capsys.readouterr())
        assert ending.value.code == status, done.err
        assert not status or (done.out == "" and done.err.startswith("Error: "))
        return done

    return nms
