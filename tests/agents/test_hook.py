import json
import os
import shutil
import subprocess
import sys
import time
import uuid

import pytest

import plangraph
from plangraph import server
from plangraph.agents.hook import watch
from plangraph.server.home import Home
from tests.examples import EXAMPLES, FORMAT_OF, PLANS, files_of
from tests.formats.architecture.projects import adr, project, table

OLD_FAULT = "nodes:\n- {id: a, title: A, depends_on: [gone]}\n- {id: b, title: B, depends_on: [a]}\n"
NEW_FAULT = OLD_FAULT + "- {id: c, title: C, depends_on: [b, ghost]}\n"


class Agent:
    """Sends the events that Claude Code would."""

    def __init__(self, folder):
        self.folder, self.session = folder, uuid.uuid4().hex

    def event(self, name, **fields):
        return {"hook_event_name": name, "session_id": self.session, "cwd": str(self.folder), **fields}

    def send(self, name, **fields):
        return plangraph.hook(self.event(name, **fields)) or {}

    def start(self):
        time.sleep(2 * watch.TICK_NS / 1e9)
        return self.send("SessionStart", source="startup")

    def edit(self, file, text):
        path = self.folder / file
        response = {"originalFile": path.read_text() if path.exists() else None}
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return advice(self.send("PostToolUse", tool_input={"file_path": str(path)}, tool_response=response))

    def shell(self):
        return advice(self.send("PostToolUse", tool_name="Bash", tool_input={"command": "make"}))

    def stop(self, again=False):
        return self.send("Stop", stop_hook_active=again)


def advice(answer):
    assert set(answer) <= {"hookSpecificOutput"}, answer
    return answer.get("hookSpecificOutput", {}).get("additionalContext", "")


@pytest.fixture
def agent(database, tmp_path, monkeypatch):
    monkeypatch.delenv("CLAUDE_PROJECT_DIR", raising=False)
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".git").mkdir()
    return Agent(tmp_path)


@pytest.fixture
def started(agent, write):
    write("plan.yaml", OLD_FAULT)
    assert agent.start() == {}
    return agent


@pytest.mark.slow
def test_a_new_error_is_advice_once_and_blocks_once(started):
    told = started.edit("plan.yaml", NEW_FAULT)
    assert "plan.yaml:4: error unresolved-dependency" in told and "ghost" in told and "gone" not in told
    assert started.edit("plan.yaml", NEW_FAULT + "# more\n") == ""
    assert started.send("SessionStart", source="compact") == {}
    blocked = started.stop()
    assert blocked["decision"] == "block" and "ghost" in blocked["reason"] and "gone" not in blocked["reason"]
    let_go = started.stop(again=True)
    assert list(let_go) == ["systemMessage"] and "ghost" in let_go["systemMessage"]
    assert started.stop() == {}


def test_what_a_person_broke_between_turns_is_old(started, write):
    write("plan.yaml", NEW_FAULT)
    assert started.send("UserPromptSubmit", prompt="go on") == {}
    assert started.edit("plan.yaml", NEW_FAULT.replace("title: B", "title: Bee")) == ""
    assert started.stop() == {}


@pytest.mark.parametrize("file, text", [("plan.yaml", "nodes: ["), ("plangraph.toml", "plans = [")])
def test_a_file_that_can_no_longer_be_read_blocks_until_it_is_mended(started, write, file, text):
    assert f": {file}:" in started.edit(file, text)
    assert started.stop()["decision"] == "block"
    write("plangraph.toml", ""), write("plan.yaml", OLD_FAULT)
    assert started.stop(again=True) == {}


def test_a_moved_plan_keeps_its_old_errors(started):
    (started.folder / "plan.yaml").rename(started.folder / "work.yaml")
    assert (started.shell(), started.stop()) == ("", {})


def test_a_plan_that_comes_back_in_a_later_turn_keeps_its_old_errors(started, write):
    (started.folder / "plan.yaml").unlink()
    assert started.stop() == started.send("UserPromptSubmit") == {}
    write("plan.yaml", OLD_FAULT)
    assert started.stop() == {}


def test_trouble_of_its_own_never_blocks_and_nothing_is_downloaded(agent, write, tmp_path_factory, monkeypatch):
    cache = tmp_path_factory.mktemp("cache")
    monkeypatch.delenv("PLANGRAPH_URI")
    monkeypatch.setenv("PLANGRAPH_CACHE", str(cache))
    write("plan.yaml", OLD_FAULT)
    assert "plangraph db start" in agent.start()["systemMessage"]
    write("plan.yaml", NEW_FAULT)
    answer = agent.stop()
    assert list(answer) == ["systemMessage"] and "plan.yaml was not checked" in answer["systemMessage"]
    assert list(cache.iterdir()) == []


@pytest.mark.parametrize("event", ["", "{", "[]", '{"hook_event_name": 7}'])
def test_a_bad_event_gets_a_message_and_does_not_block(run, event):
    outcome = run("hook", stdin=event)
    assert (outcome.status, outcome.out) == (1, "") and "error: plangraph hook: the event" in outcome.err


def test_the_settings_name_each_event(run):
    hooks = run("hook", "--settings").json["hooks"]
    assert set(hooks) == {"SessionStart", "UserPromptSubmit", "PostToolUse", "PostToolUseFailure", "Stop"}
    assert {entry["hooks"][0]["command"] for [entry] in hooks.values()} == {"plangraph hook"}


@pytest.mark.parametrize("file", ["app.py", "README.md"])
def test_another_edit_loads_almost_nothing(started, write, file):
    event = started.event("PostToolUse", tool_input={"file_path": str(write(file, "# Shop\n"))})
    command = [sys.executable, "-X", "importtime", "-m", "plangraph", "hook"]
    done = subprocess.run(command, input=json.dumps(event), capture_output=True, text=True)
    loaded = {line.rpartition("| ")[2].strip() for line in done.stderr.splitlines()}
    assert (done.returncode, done.stdout) == (0, "") and "plangraph.agents.hook.watch" in loaded
    assert not loaded & {"neo4j", "typer", "pydantic", "typing", "plangraph.registry"}


@pytest.mark.parametrize("example", PLANS)
def test_a_change_of_any_file_that_a_plan_is_read_from_is_noticed(agent, write, example):
    plan = agent.folder / PLANS[example].name
    (shutil.copytree if PLANS[example].is_dir() else shutil.copy)(PLANS[example], plan)
    write("plangraph.toml", f"plans = [{plan.name!r}]")
    agent.start()
    watched = watch.load(watch.state_path(agent.session, str(agent.folder)))
    assert not watched.has_changed("")
    read = [path for path in files_of(plan) if watched.files.get(str(path))]
    assert read
    for path in read:
        was = path.stat()
        path.write_bytes(path.read_bytes().swapcase())
        os.utime(path, ns=(was.st_atime_ns, was.st_mtime_ns))
        assert watched.has_changed(str(path))


@pytest.mark.slow
@pytest.mark.parametrize("example", PLANS)
def test_an_edit_of_a_plan_that_nothing_lists_is_noticed(agent, example):
    plan = agent.folder / "deep" / PLANS[example].name
    plan.parent.mkdir()
    (shutil.copytree if PLANS[example].is_dir() else shutil.copy)(PLANS[example], plan)
    agent.start()
    rows = plangraph.query("MATCH (n:Plangraph:Item {plan: $plan}) RETURN min(n.file) AS file", plan=plan)
    file = (plan if plan.is_dir() else plan.parent) / rows[0]["file"]
    assert agent.edit(file, file.read_text() + "\n") == "", FORMAT_OF[PLANS[example]]
    assert str(file) in watch.load(watch.state_path(agent.session, str(agent.folder))).files
    assert agent.stop() == {}


@pytest.mark.slow
def test_a_new_file_of_a_folders_plan_is_the_agents_work(agent, write):
    write(".scratch/shop/issues/01-cart.md", "# Cart\n\nBlocked by: 08\n")
    agent.start()
    write(".scratch/shop/issues/02-pay.md", "# Pay\n\nBlocked by: 09\n")
    told = agent.shell()
    assert "02-pay.md" in told and "01-cart.md" not in told
    (agent.folder / ".scratch/shop/issues/02-pay.md").unlink()
    assert agent.stop() == {}


@pytest.mark.slow
def test_without_a_start_the_last_commit_tells_what_is_old(agent, write):
    path = write("plan.yaml", OLD_FAULT)
    for words in "init -q", "add .", "-c user.name=test -c user.email=test@example.com commit -qm plan":
        subprocess.run(["git", *words.split()], check=True)
    write("plan.yaml", NEW_FAULT)
    told = advice(agent.send("PostToolUse", tool_input={"file_path": str(path)}))
    assert "ghost" in told and "gone" not in told
    assert agent.stop()["decision"] == "block"


@pytest.mark.slow
def test_a_stricter_setting_makes_no_old_fault_new(agent, write):
    write("plangraph.toml", 'ignore = ["unresolved-dependency"]'), write("plan.yaml", OLD_FAULT)
    agent.start()
    assert agent.edit("plangraph.toml", "") == ""
    assert agent.edit("plan.yaml", OLD_FAULT + "# more\n") == ""
    assert agent.stop() == {}


@pytest.mark.slow
def test_a_loop_that_grows_is_new_and_one_that_shrinks_is_not(agent, write):
    def loop(ids):
        return json.dumps({"nodes": [{"id": id, "depends_on": [ids[n - 1]]} for n, id in enumerate(ids)]})

    write("plan.json", loop("abc"))
    agent.start()
    assert agent.edit("plan.json", loop("ab")) == ""
    assert "dependency-cycle" in agent.edit("plan.json", loop("abcd"))


@pytest.mark.slow
def test_a_new_import_that_breaks_the_architecture_is_advice(agent, write):
    shutil.copytree(EXAMPLES / "architecture", agent.folder, dirs_exist_ok=True)
    write("plangraph.toml", '[architecture]\npackage = "shop"\n')
    write("shop/__init__.py", ""), write("shop/a.py", "import shop.b\n"), write("shop/b.py", "")
    agent.start()
    assert "cycle" in agent.edit("shop/b.py", "import shop.a\n")
    assert agent.edit("shop/b.py", "") == ""
    write("shop/c.py", "import shop.d\n"), write("shop/d.py", "import shop.c\n")
    assert "shop/c.py" in agent.shell()


@pytest.mark.slow
def test_the_start_warms_the_server_in_the_background(own_server, agent, write):
    server.stop()
    write("plan.yaml", OLD_FAULT)
    assert agent.start() == {} and not Home.current().serving()
    deadline = time.monotonic() + 120
    while not (Home.current().serving() and plangraph.plans()):
        assert time.monotonic() < deadline
        time.sleep(0.5)


@pytest.mark.parametrize("beside_a_plan", [True, False])
def test_a_new_page_about_architecture_does_not_block(agent, write, beside_a_plan):
    if beside_a_plan:
        write(".kiro/specs/beds/tasks.md", "- [ ] 1. Dig")
    agent.start()
    assert agent.edit("docs/architecture.md", "# Architecture\n\nA shop with a database.\n") == ""
    assert agent.stop() == {}


def test_compacting_does_not_begin_a_turn(started, write):
    write("plan.yaml", NEW_FAULT)
    assert started.send("SessionStart", source="compact") == {}
    assert started.stop()["decision"] == "block"


def test_errors_of_a_plan_that_could_not_be_read_before_are_told_to_the_user(agent, write):
    write("plan.yaml", OLD_FAULT + "<<<<<<< HEAD\n")
    agent.start()
    assert "ghost" in agent.edit("plan.yaml", NEW_FAULT)
    answer = agent.stop()
    assert list(answer) == ["systemMessage"] and "ghost" in answer["systemMessage"]


def test_mending_the_settings_does_not_hide_a_new_error(agent, write):
    write("plangraph.toml", "plans = ["), write("plan.yaml", OLD_FAULT)
    agent.start()
    write("plangraph.toml", ""), write("plan.yaml", NEW_FAULT)
    reason = agent.stop()["reason"]
    assert "ghost" in reason and "gone" not in reason


def test_mending_the_settings_does_not_hide_an_error_in_a_file_that_they_name(agent, write):
    project(write, without=["UP-002"])
    answer = table("UP-002 | satisfies | In the vault.")
    write("docs/adr/ADR-0001-keys.md", adr(1, body=answer))
    write("plangraph.toml", '[architecture]\nadr_folder = "docs/adr')
    agent.start()
    write("plangraph.toml", '[architecture]\nadr_folder = "docs/adr"')
    write("docs/adr/ADR-0001-keys.md", adr(1, status="Proposed", body=answer))
    assert "UP-002" in agent.stop()["reason"]


@pytest.mark.parametrize("empty", ["nodes: []", "\n", "# TODO", "title: Shop"])
def test_every_error_in_a_plan_that_was_empty_is_new(agent, write, empty):
    write("plangraph.toml", 'plans = ["plan.yaml"]'), write("plan.yaml", empty)
    agent.start()
    write("plan.yaml", OLD_FAULT)
    assert "gone" in agent.stop()["reason"]
