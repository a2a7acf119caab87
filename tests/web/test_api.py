import io
import re
import tempfile
import threading
import time
import weakref
import zipfile

import openpyxl
import pytest
from fastapi.testclient import TestClient

from nms import NMSError
from nms.data.problem import Bank, Problem
from nms.programs import pool
from nms.reading.question import read_question
from nms.web import banks
from nms.web.banks import HeldBank
from nms.web.guards import MAX_BODY_BYTES, Access
from nms.web.server import forget_texts, listening, make_app

TOKEN = "a-token-for-the-tests"
BANK = b"id,question,answer\na,Solve $2x=6$.,3\nb,Factor $x^2-4$.,(x-2)(x-2)\n"
PROBLEM = {"text": "Solve $3x+1=10$."}


@pytest.fixture
def client_of(ready):
    return lambda own=None, **access: TestClient(make_app(ready, Access(**access), own), "http://127.0.0.1:8000")


@pytest.fixture
def client(client_of):
    return client_of()


def test_solve_gives_what_python_gives(client, ready):
    [solution] = ready.solve([PROBLEM["text"]])
    assert client.post("/api/solve", json=PROBLEM).json() == vars(solution) | {"steps": list(solution.steps)}
    assert solution.answer == "3"
    right, empty = client.post("/api/solve", json={"texts": [PROBLEM["text"], " "]}).json()
    assert right["answer"] == "3" and "empty" in empty["error"]


@pytest.mark.parametrize(
    ("body", "verdict"),
    [
        ({"key": "1/2", "given": 0.5}, "right"),
        ({"question": "Factor x^2-9.", "given": "x^2-9"}, "wrong form"),
        ({"question": "Solve $2x=6$.", "given": "4"}, "wrong"),
        ({"question": "Who wrote it?", "given": "4"}, "not marked"),
    ],
)
def test_grade_solves_the_question_if_there_is_no_key(client, body, verdict):
    assert client.post("/api/grade", json=body).json()["verdict"] == verdict


def test_similar_searches_the_servers_own_bank(client, client_of):
    own = HeldBank("b", Bank([Problem("a", "Solve $2x=6$.", "3"), Problem("b", "Factor $x^2-4$.", "")]))
    assert client_of(own).post("/api/similar", json={"text": "Factor $y^2-1$.", "top": 1}).json()[0]["id"] == "b"
    assert "--bank" in client.post("/api/similar", json=PROBLEM).json()["detail"]


def test_the_description_lists_the_routes_and_health_answers(client):
    assert {"/api/solve", "/api/grade", "/api/similar", "/health"} <= client.get("/openapi.json").json()["paths"].keys()
    assert client.get("/health").json()["status"] == "ok"


@pytest.mark.parametrize(
    ("route", "body", "message"),
    [
        ("solve", b"{}", "either text or texts"),
        ("solve", b"{", "JSON"),
        ("solve", b'{"text": ""}', "empty"),
        ("solve", b'{"text": "\\ud800"}', "(?i)unicode"),
        ("solve", b'{"text": "%s"}' % (b"1+" * 6000), "10,000 characters"),
        ("solve", b'{"texts": [%s"1"]}' % (b'"1",' * 100), "at most 100"),
        ("solve", b'{"txet": "1+1"}', "txet"),
        ("grade", b'{"given": "1"}', "a key or a question"),
    ],
    ids=range(8),
)
def test_a_bad_request_gets_one_short_message(client, route, body, message):
    reply = client.post(f"/api/{route}", content=body, headers={"Content-Type": "application/json"})
    assert reply.status_code == 422 and len(reply.text) < 300
    assert re.search(message, reply.json()["detail"])


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://127.0.0.1:8000", "Sec-Fetch-Site": "same-origin"}, 200),
        ({"Origin": "https://school.example", "Sec-Fetch-Site": "cross-site"}, 200),
        ({"Origin": "https://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:9000", "Sec-Fetch-Site": "same-site"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Host": "other.example:8000", "Origin": "http://other.example:8000"}, 403),
    ],
)
def test_only_its_own_page_and_allowed_sites_may_call_it(client_of, headers, status):
    client = client_of(origins=("https://school.example",))
    reply = client.post("/api/grade", json={"key": "1", "given": "1"}, headers=headers)
    assert reply.status_code == status
    assert ("access-control-allow-origin" in reply.headers) == ("school" in headers.get("Origin", ""))


def test_another_address_needs_a_token_and_then_every_call_does(client_of):
    for access in ({"host": "0.0.0.0"}, {"host": ""}, {"token": "short"}):
        with pytest.raises(NMSError, match="token"):
            Access(**access)
    client = client_of(HeldBank("b", Bank()), token=TOKEN)
    for headers in ({}, {"Authorization": f"Bearer {TOKEN}x"}):
        assert client.post("/api/solve", json=PROBLEM, headers=headers).status_code == 401
        assert client.get("/page/banks/default", headers=headers).status_code == 401
    assert client.post("/api/solve", json=PROBLEM, headers={"Authorization": f"Bearer {TOKEN}"}).status_code == 200
    assert client.get("/").status_code == client.get("/health").status_code == 200


def test_a_port_that_is_taken_is_named():
    with listening("127.0.0.1", 0) as taken, pytest.raises(NMSError, match="--port"):
        listening("127.0.0.1", taken.getsockname()[1])


def test_an_upload_is_checked_downloaded_and_forgotten_and_never_stays_on_disk(client, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setenv("NMS_CACHE_DIR", str(tmp_path))
    status = client.post("/api/banks", params={"name": "../b.csv"}, content=BANK).json()
    address = f"/api/banks/{status['id']}"
    assert status["name"] == "b.csv" and client.get(f"{address}/findings").status_code == 409
    client.post(f"{address}/check")
    while client.get(address).json()["state"] in ("waiting", "checking"):
        time.sleep(0.05)
    assert [(each["id"], each["verdict"]) for each in client.get(f"{address}/findings").json()] == [
        ("b", "differs"),
        ("a", "agrees"),
    ]
    assert openpyxl.load_workbook(io.BytesIO(client.get(f"{address}/findings.xlsx").content)).active["A2"].value == "b"
    assert client.post("/api/similar", json={"text": "Solve $5x=1$.", "bank": status["id"]}).json()[0]["id"] == "a"
    assert not list(tmp_path.iterdir())
    client.delete(address)
    assert client.get(address).status_code == 404


def test_the_readers_forget_the_texts_that_they_cached():
    question = weakref.ref(read_question("A secret exam asks for $x$."))
    assert question()
    forget_texts()
    assert not question()


def test_uploads_have_limits(client, monkeypatch):
    def upload(content, name="b.csv"):
        return client.post("/api/banks", params={"name": name}, content=content)

    assert (
        upload(bytes(MAX_BODY_BYTES + 1)).status_code == upload(iter([bytes(MAX_BODY_BYTES), b"1"])).status_code == 413
    )
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", bytes((banks.MOST_UNPACKED_MEGABYTES + 1) * 2**20))
    assert "too large" in upload(packed.getvalue(), "b.xlsx").json()["detail"]
    assert "Columns and encoding" in upload(b"question,x\nWhy?,1\n").json()["detail"]
    assert [upload(BANK).status_code for _ in range(banks.MOST_UPLOADS + 1)] == [201] * banks.MOST_UPLOADS + [429]
    monkeypatch.setattr(banks, "IDLE_MINUTES", -1)
    client.app.state.banks.drop_idle()
    monkeypatch.setattr(banks, "MOST_PROBLEMS", 1)
    assert "too large" in upload(BANK).json()["detail"]


def test_a_problem_that_waits_for_its_worker_holds_up_no_other(client, monkeypatch):
    pool.shared_pool().start_workers(2)
    has_begun, may_end, do = threading.Event(), threading.Event(), pool._Worker.do

    def slowly(worker, job):
        if not has_begun.is_set():
            has_begun.set()
            assert may_end.wait(120)
        return do(worker, job)

    monkeypatch.setattr(pool._Worker, "do", slowly)
    slow = threading.Thread(target=client.post, args=["/api/solve"], kwargs={"json": PROBLEM})
    slow.start()
    assert has_begun.wait(120)
    answer, was_still_waiting = client.post("/api/solve", json=PROBLEM).json()["answer"], slow.is_alive()
    may_end.set()
    slow.join()
    assert (answer, was_still_waiting) == ("3", True)
