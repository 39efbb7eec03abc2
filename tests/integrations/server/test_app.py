import pytest
from starlette.testclient import TestClient

import answermatch as am
from answermatch.integrations.rewards import Rewarder
from answermatch.integrations.server.app import build_app
from answermatch.integrations.server.routes import MAX_ROWS, Routes
from tests.support.server import Http, StandInServer

ROW = {"response": "So it is 0.5.", "reference": "1/2"}


def client(token=None, **settings):
    return TestClient(build_app(Routes(am.Grader(**settings), Rewarder()), token, 1 << 20))


def test_a_row_gets_the_verdict_that_check_prints(cli):
    printed = cli("check", ROW["response"], "--reference", ROW["reference"], "--json").json
    assert client().post("/grade", json=ROW).json() == printed


def test_a_bad_row_spoils_no_other():
    rows = [ROW, 5, {}, {"response": "4"}, {"output": "4", "gold": 5}, ROW | {"kind": "essay"}, {"answer": "4", **ROW}]
    statuses = [verdict["status"] for verdict in client().post("/grade", json=rows).json()]
    assert statuses == ["correct", "error", "error", "error", "incorrect", "error", "correct"]
    assert client().post("/grade", json=[]).json() == []


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("/grade", b"", 400, "not valid JSON"),
        ("/grade", b'{"response": "\xff"}', 400, "not UTF-8"),
        ("/grade", b"4", 400, "send a row"),
        ("/grade", b"[" * 100_000, 400, "nested"),
        ("/grade", b" " * (1 << 20) + b"{}", 413, "--max-body"),
        ("/grade", [b" " * (1 << 20), b"{}"], 413, "--max-body"),
        ("/grade", b"[" + b"1," * MAX_ROWS + b"1]", 413, "10,000 rows"),
        ("/grade?matcher=local", b"{}", 400, "no settings"),
        ("/openrlhf", b'{"query": ["a"], "prompts": [], "labels": []}', 400, "one length"),
        ("/openrlhf", b'{"query": 1, "prompts": [], "labels": []}', 400, "one length"),
        ("/slime", b"[]", 400, "label"),
        ("/", b"{}", 404, "/grade"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_request_is_refused(path, body, status, cause):
    reply = client().post(path, content=iter(body) if isinstance(body, list) else body)
    assert reply.status_code == status
    assert cause in reply.json()["error"]


def test_a_request_names_no_file_module_or_model(save):
    schema = save("schema.json", '{"type": "object"}')
    row = {"response": '{"a": 1}', "reference": {"a": 1}}
    named = [{"schema": str(schema)}, {"schema": {"$ref": schema.as_uri()}}, {"schema": "json:JSONDecoder"}]
    named.append({"tools": str(schema), "kind": "tool_calls", "reference": []})
    verdicts = client().post("/grade", json=[row | each for each in named]).json()
    assert [verdict["status"] for verdict in verdicts] == ["error"] * 4

    settings = {"matcher": "hf:none", "rules": ["none:Rule"], "weights": str(schema), "strict": True}
    assert client().post("/grade", json=ROW | settings).json() == client().post("/grade", json=ROW).json()


def test_a_request_cannot_have_its_code_run(tmp_path):
    code = f"open({str(tmp_path / 'ran')!r}, 'w')\ndef f(): return 1"
    row = {"response": code, "reference": "def f(): return 2", "tests": ["assert f() == 1"]}
    assert client().post("/grade", json=row | {"run_tests": True, "no_sandbox": True}).json()["status"] != "correct"
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        ({}, 401),
        ({"headers": {"Authorization": "Bearer guess"}}, 401),
        ({"headers": {"Authorization": "Basic ="}}, 401),
        ({"auth": ("secret", "")}, 401),
        ({"headers": {"Authorization": "Bearer secret"}}, 200),
        ({"auth": ("any", "secret")}, 200),
    ],
)
def test_a_token_guards_all_but_the_health_check(sent, status):
    guarded = client("secret")
    assert guarded.post("/grade", json=ROW, **sent).status_code == status
    health = guarded.get("/health", **sent).json()
    assert (health["status"], "signature" in health) == ("ok", status == 200)


def test_a_web_page_is_not_served_without_a_token():
    assert client().post("/grade", json=ROW, headers={"Origin": "null"}).status_code == 403


def test_the_trainers_routes_are_strict():
    for response, paid in (("\\boxed{0.5}", 1), (ROW["response"], 0)):
        assert client().post("/slime", json={"prompt": "Q", "response": response, "label": "1/2"}).json() == paid
        reply = client().post("/openrlhf", json={"query": ["Q " + response], "prompts": ["Q "], "labels": ["1/2"]})
        assert reply.json()["rewards"] == [paid]


def test_a_matcher_that_refuses_is_not_a_wrong_answer():
    with StandInServer(Http(401, {"error": {"message": "bad key"}})) as server:
        served = client(matcher=am.load_matcher(server.url, "m"))
        reply = served.post("/grade", json={"response": "Answer: the red planet", "reference": "Mars"})
        assert (reply.status_code, served.post("/grade", json=ROW).status_code) == (502, 200)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--host 0.0.0.0", "ANSWERMATCH_TOKEN"),
        ("--run-tests --no-sandbox --port 0", "ANSWERMATCH_TOKEN"),
        ("--port 70000", "65535"),
        ("--workers 0", "1 or more"),
        ("--repo .", "name files"),
        ("--format-weight 3", "from 0 to 1"),
    ],
)
def test_the_command_refuses_before_it_listens(cli, monkeypatch, flags, cause):
    monkeypatch.delenv("ANSWERMATCH_TOKEN", raising=False)
    outcome = cli("serve", *flags.split())
    assert (outcome.code, cause in outcome.err) == (2, True)
