"""How git and DVC are called."""

import os
import subprocess
import sys
from pathlib import Path

from nms.errors import NMSError

DVC = (sys.executable, "-m", "dvc")


def environment() -> dict[str, str]:
    """Makes the `python` of a stage's command this one, whether or not its environment is activated."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", os.defpath)])
    return {**os.environ, "PATH": path, "DVC_NO_ANALYTICS": "1"}


def call(folder: Path, *command: str) -> str:
    """The command's standard output."""
    try:
        done = subprocess.run(command, cwd=folder, env=environment(), capture_output=True, text=True, check=False)
    except FileNotFoundError as error:
        raise NMSError(f"NMS needs {command[0]}, which is not installed. Install it, and try again.") from error
    if done.returncode:
        raise NMSError(f"`{' '.join(command)}` failed in {folder}:\n{done.stderr.strip()}")
    return done.stdout
