"""MLflow's web interface on a study's store."""

import os
import socket
import sys
from typing import NoReturn

from nms.errors import NMSError
from nms.stage import say
from nms.study import Study
from nms.workflow.tracking.address import tracking_uri, without_credentials
from nms.workflow.tracking.sync import sync
from nms.workflow.tracking.views import view_link, view_name

HOST = "127.0.0.1"


def open_ui(study: Study, port: int) -> None:
    """Syncs, prints a link to each split's comparison, and serves until interrupted."""
    splits, uri = study.params.split.names, tracking_uri(study)
    has_own_server = uri.startswith("http")
    if not has_own_server:
        _require_free(port)
    experiment_id = sync(study).experiment_id
    server = without_credentials(uri).rstrip("/") if has_own_server else f"http://{HOST}:{port}"
    for split in splits:
        print(f"{view_name(split)}: {view_link(server, experiment_id, split)}", flush=True)
    if not has_own_server:
        _serve(uri, port)


def _require_free(port: int) -> None:
    try:
        socket.create_server((HOST, port)).close()
    except OSError as error:
        raise NMSError(f"Port {port} is in use or not allowed. Choose another with --port.") from error


def _serve(uri: str, port: int) -> NoReturn:
    say("Starting MLflow. Press Ctrl-C to stop it.")
    server = ["-m", "mlflow", "server", "--host", HOST, "--port", str(port)]
    # One worker and no job runner start several times faster, in a fraction of the memory.
    environment = {"MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false", "PYTHONWARNINGS": "ignore", **os.environ}
    environment["MLFLOW_BACKEND_STORE_URI"] = uri  # Every user sees a command line, and it may hold a password.
    os.execve(
        sys.executable,
        [sys.executable, *server, "--workers", "1", "--uvicorn-opts=--log-level warning"],
        environment,
    )
