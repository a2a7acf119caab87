import hashlib
import subprocess
import sys
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from nms.data.sources.cache import Upstream, cache_folder
from nms.errors import NMSError

CONTENT = "题目,答案\n".encode()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        fault = self.path.split("/")[1]
        if fault == "gone":
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()
        return self.wfile.write({"sound": CONTENT, "cut": CONTENT[:4], "altered": CONTENT[::-1]}[fault])

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests = []
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def upstream(server, tmp_path, monkeypatch):
    monkeypatch.setenv("NMS_DATA_DIR", str(tmp_path))
    checksums = {"toy/a/train.csv": hashlib.sha256(CONTENT).hexdigest()}
    return Upstream("toy", f"http://127.0.0.1:{server.server_port}/sound", checksums)


def files_in(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def test_a_file_is_downloaded_once_with_progress_on_standard_error(upstream, server, tmp_path, capsys):
    assert upstream.read("a/train.csv") == upstream.read("a/train.csv") == CONTENT.decode()
    assert server.requests == ["/sound/a/train.csv"]
    assert files_in(tmp_path) == [tmp_path / "toy/a/train.csv"]
    output = capsys.readouterr()
    assert output.out == ""
    assert "100%" in output.err


@pytest.mark.parametrize(
    ("fault", "cause"), [("gone", "404"), ("cut", "IncompleteRead|SHA-256"), ("altered", "SHA-256")]
)
def test_a_failed_download_is_explained_and_leaves_no_file(upstream, tmp_path, fault, cause):
    faulty = replace(upstream, address=upstream.address.replace("sound", fault))
    with pytest.raises(NMSError, match=rf"a/train\.csv.*({cause}).*NMS_DATA_DIR"):
        faulty.read("a/train.csv")
    assert files_in(tmp_path) == []


def test_a_damaged_file_is_reported_and_left_alone(upstream, tmp_path):
    upstream.read("a/train.csv")
    path = tmp_path / "toy/a/train.csv"
    path.write_text("edited")
    with pytest.raises(NMSError, match=r"train\.csv is damaged.*Delete it.*NMS_DATA_DIR"):
        upstream.read("a/train.csv")
    assert path.read_text() == "edited"


@pytest.mark.skipif(sys.platform == "win32", reason="folders have no mode bits")
def test_a_read_only_cache_is_never_written_to(upstream, server, tmp_path):
    tmp_path.chmod(0o555)
    with pytest.raises(NMSError, match=r"train\.csv is missing.*read-only.*NMS_DATA_DIR"):
        upstream.read("a/train.csv")
    assert list(tmp_path.iterdir()) == server.requests == []


def test_the_default_cache_is_an_absolute_folder_named_after_the_package(monkeypatch):
    monkeypatch.delenv("NMS_DATA_DIR", raising=False)
    assert cache_folder().is_absolute()
    assert "nms" in cache_folder().parts


def test_importing_the_sets_does_not_load_the_downloader():
    script = "import sys, nms.data.sources; sys.exit('pooch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
