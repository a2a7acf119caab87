import threading
from contextlib import contextmanager

import pytest

import nms
from nms.web.guards import Access
from nms.web.server import listening, make_app, server_of


@pytest.fixture(scope="session")
def ready():
    return nms.load("ready")


@pytest.fixture(scope="session")
def serving(ready):
    """Runs a server on a free port for the length of a block, and gives its address."""

    @contextmanager
    def serving(own=None, **access):
        server = server_of(make_app(ready, Access(**access), own))
        with listening("127.0.0.1", 0) as listener:
            thread = threading.Thread(target=server.run, args=([listener],))
            thread.start()
            try:
                yield f"http://127.0.0.1:{listener.getsockname()[1]}"
            finally:
                server.should_exit = True
                thread.join()

    return serving
