import json
import socket

import pytest
from starlette.testclient import TestClient

from proofsweeper.web import server

OWN = "http://127.0.0.1:8765"
JSON = {"Content-Type": "application/json"}


@pytest.fixture
def calls():
    return []


@pytest.fixture
def client(calls):
    def entry(request):
        calls.append(request)
        return json.dumps({"calls": len(calls)})

    with TestClient(server.make_app(entry), base_url=OWN) as client:
        yield client


def test_it_passes_requests_to_the_entry_point_that_it_was_given(client, calls):
    assert client.post("/api", content="{}", headers=JSON | {"Origin": OWN}).json() == {"calls": 1}
    assert client.get("/catalog.json", headers={"Host": "localhost:9"}).json() == {"calls": 2}
    assert list(map(json.loads, calls)) == [{}, {"op": "catalog"}]


def test_it_serves_the_page_and_nothing_beside_it(client):
    page = client.get("/")
    assert "<title>Proofsweeper</title>" in page.text
    assert page.headers["Content-Security-Policy"] == "frame-ancestors 'none'"
    assert client.get("/%2e%2e/server.py").status_code == 404


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.test"},
        {"Host": "127.0.0.1.example.test:8765"},
        {"Origin": "http://example.test"},
        {"Origin": "http://127.0.0.1:9999"},
        {"Origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(client, calls, headers):
    assert client.post("/api", content="{}", headers=JSON | headers).status_code == 403
    assert client.get("/catalog.json", headers=headers).status_code == 403
    assert calls == []


def test_a_form_or_a_large_body_is_refused(client, calls):
    assert client.post("/api", data={"op": "new"}).status_code == 415
    unmeasured = (b" " * 2**20 for _ in range(server.MOST_BYTES // 2**20 + 1))
    assert client.post("/api", content=unmeasured, headers=JSON).status_code == 413
    assert calls == []


def test_it_listens_on_loopback_and_steps_aside_only_if_no_port_is_named(cli, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        monkeypatch.setattr(server, "PORT", port)
        with server.listen(None) as listener:
            assert listener.getsockname()[0] == "127.0.0.1"
            assert listener.getsockname()[1] != port
        run = cli("web", "--port", port)
    assert run.code == 2
    assert f"cannot listen on port {port}" in run.err
