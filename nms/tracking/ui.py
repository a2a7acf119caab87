"""MLflow's web interface on a study's store."""

import os
import socket
import sys
from typing import NoReturn
from urllib.parse import quote, urlencode

from nms.config import split_label
from nms.errors import NMSError
from nms.stage import say
from nms.study import Study
from nms.tracking.store import tracking_uri
from nms.tracking.sync import sync

HOST = "127.0.0.1"


def open_ui(study: Study, port: int) -> None:
    """Syncs, prints a link to each split's comparison, and serves until interrupted."""
    uri = tracking_uri(study)
    has_own_server = uri.startswith("http")
    if not has_own_server:
        _require_free(port)
    experiment_id, _ = sync(study)
    for split in study.params.split.names:
        link = comparison_link(uri.rstrip("/") if has_own_server else f"http://{HOST}:{port}", experiment_id, split)
        print(f"Every model at {split_label(split)}: {link}", flush=True)
    if not has_own_server:
        _serve(uri, port)


def comparison_link(server: str, experiment_id: str, split: str) -> str:
    columns = [f"metrics.`test_{name}`" for name in ("acc", "bleu", "rouge", "acc_equivalent", "acc_novel")]
    view = {
        "searchFilter": f"tags.split = '{split}'",
        "orderByKey": columns[0],
        "selectedColumns": ",".join(columns),
    }
    return f"{server}/#/experiments/{experiment_id}/runs?{urlencode(view, quote_via=quote)}"


def _require_free(port: int) -> None:
    try:
        socket.create_server((HOST, port)).close()
    except OSError as error:
        raise NMSError(f"Port {port} is in use or not allowed. Choose another with --port.") from error


def _serve(uri: str, port: int) -> NoReturn:
    say("Starting MLflow. Press Ctrl-C to stop it.")
    server = ["-m", "mlflow", "server", "--backend-store-uri", uri, "--host", HOST, "--port", str(port)]
    # One worker and no job runner start several times faster, in a fraction of the memory.
    environment = {"MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false", **os.environ}
    os.execve(
        sys.executable,
        [sys.executable, *server, "--workers", "1", "--uvicorn-opts=--log-level warning"],
        environment,
    )
