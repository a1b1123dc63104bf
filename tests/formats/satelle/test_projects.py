"""What is read for a project, a folder, a file, standard input and a text, and the graph that it makes."""

import json

import pytest

import plangraph
from tests.formats.reading import links, read
from tests.formats.satelle.documents import (
    EVERY_STORY,
    STEPS,
    half,
    markdown,
    principle,
    route,
    skill,
    story,
    story_object,
    task,
)


def documents(path):
    return sorted(item.file for item in read(path).items)


def test_only_documents_are_read(project):
    others = ["README.md", "index.md", "log.md", "notes.txt", "old/oil.md"]
    files = {f"skills/{name}": "" for name in others} | {"workflows/agents.toml": "", "tasks/notes.md": ""}
    folder = project(files | {"skills/oil.md": skill(), "skills/wipe.toml": "", "tasks/tsk_count.md": task()})
    assert documents(folder) == [".satelle/skills/oil.md", ".satelle/skills/wipe.toml", ".satelle/tasks/tsk_count.md"]
    assert documents(folder / ".satelle") == ["skills/oil.md", "skills/wipe.toml", "tasks/tsk_count.md"]
    assert documents(folder / ".satelle/tasks") == ["tsk_count.md"]


def test_satelle_toml_moves_the_root_and_a_kind(project, write):
    settings = 'data_dir = "process"\n[substrate_roots]\nprinciples = "docs"\ntasks = "gone"\n'
    folder = project({"satelle.toml": settings, "skills/stale.md": ""})
    write("hire/process/skills/oil.md", skill())
    write("hire/process/principles/stale.md", "")
    moved = write("hire/docs/principles/oil.md", "No frontmatter")
    assert documents(folder) == ["docs/principles/oil.md", "process/skills/oil.md"]
    assert read(folder).facts["notes"] == ["satelle.toml puts the tasks in gone/tasks, which is not there."]
    assert [item.type for item in read(moved).items] == ["principle"]


@pytest.mark.parametrize("settings", ["\ndata_dir = ", "\ndata_dir = 3", "[substrate_roots]\nskills = ['docs']"])
def test_a_damaged_satelle_toml_is_no_pass(settings, project, check):
    [finding] = check(project({"satelle.toml": settings, "skills/oil.md": skill()})).findings()
    assert (finding["rule"], finding["file"], finding["line"]) == ("unreadable-record", ".satelle/satelle.toml", 2)


def test_a_project_with_no_documents_is_no_pass(project, check):
    outcome = check(project({"satelle.toml": ""}))
    assert outcome.status == 2 and "the plan is empty" in outcome.err


@pytest.mark.slow
def test_the_graph(project, check, cypher):
    done = [EVERY_STORY, '[["*".tag_obligation]]\ntag = "ui"\nobligation = "drawn"']
    steps = [*STEPS, '[drawn]\nstatus = "drawing"\nskills = ["oil"]\nreviewers = ["satelle-story-done-review"]']
    check(project(route(done=done, steps=steps) | {"skills/oil.md": skill(owner="Workshop", check="touch ran")}))
    rows = cypher(
        """MATCH (category:Plangraph:Category {plan: $plan})-[owes:OBLIGES]->(:Step)-[use:USES]->(skill:Skill)
           RETURN category._route, owes._tags, use.type, skill.id, skill:Item, skill.owner ORDER BY skill.id"""
    )
    assert [list(row.values())[2:] for row in rows] == [
        ["skills", "oil", True, "Workshop"],
        ["reviewers", "satelle-story-done-review", False, None],
    ]
    assert list(rows[0].values())[:2] == [["raised", "coded", "closed"], ["ui"]]


def test_a_check_command_is_never_run(project, check, tmp_path):
    check(project({"skills/oil.md": skill(body=f"```check\ntouch {tmp_path / 'ran'}\n```")}))
    assert not (tmp_path / "ran").exists()


def test_a_parent_may_be_a_story_or_in_no_file(project, check):
    files = {
        "stories/sty_fares.md": story(parent="sty_in_the_database"),
        "tasks/tsk_count.md": task(parent="sty_fares"),
    }
    assert links(read(project(files))) == [("sty_fares", "tsk_count"), ("sty_in_the_database", "sty_fares")]
    assert check(project(files)).findings() == []


def test_tasks_that_are_each_others_parent_are_a_cycle(project, check):
    outcome = check(
        project(
            {"tasks/tsk_a.md": task(id="tsk_a", parent="tsk_b"), "tasks/tsk_b.md": task(id="tsk_b", parent="tsk_a")}
        )
    )
    assert [finding["rule"] for finding in outcome.findings()] == ["hierarchy-cycle"]


def test_a_comment_in_a_route_file_makes_no_revision(project, check):
    assert check(project(route())).json["revision"] == 1
    assert check(project({path: f"# Ours\n{text}" for path, text in route().items()})).json["revision"] == 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (skill().encode("utf-16"), "is not saved as UTF-8"),
        (skill().replace("\n", "\r"), "carriage returns alone"),
        (skill(body="Öl").encode("latin-1"), None),
        (skill().replace("---\n", "---  \n"), None),
    ],
    ids=["UTF-16", "CR", "Latin-1", "trailing spaces"],
)
def test_a_file_fails_only_where_satelle_would_refuse_it(content, cause, project, check):
    messages = [finding["message"] for finding in check(project({"skills/oil.md": content})).findings()]
    assert [cause in message for message in messages] == ([True] if cause else [])


def test_a_route_file_may_have_a_byte_order_mark_and_windows_line_ends(project, check):
    files = {path: "\ufeff" + text.replace("\n", "\r\n") for path, text in route().items()}
    assert check(project(files)).findings() == []


def test_a_file_alone_takes_its_kind_from_its_folder_else_from_its_type(project, write, check):
    folder = project({"principles/oil.md": skill(), "skills/broken.md": ""})
    assert {f["rule"] for f in check(folder / ".satelle/principles/oil.md").findings()} == {
        "document-type",
        "required-key",
    }
    assert check(write("oil.md", principle())).findings() == []
    assert check(write("draft.md", principle())).items("document-name") == [["draft"]]
    assert check(write("draft.md", principle()), "--slug", "oil").findings() == []


def test_a_file_of_no_known_kind_is_refused(project, write, check):
    notes = write("notes.md", "# Notes\n\nkey: value: more")
    assert "not a plan in a known format" in check(notes).err
    assert "give one of skill, principle, task, story, workflow with --kind" in check(notes, "--format", "satelle").err
    assert check(notes, "--kind", "Skills").items("missing-frontmatter") == [["notes"]]
    assert "nothing to check" in check(project({"skills/README.md": ""}) / ".satelle/skills/README.md").err
    assert "for one document" in check(project({}), "--kind", "skill").err


def test_a_piped_route_file_looks_up_skills_in_the_project_around_it(project, run, monkeypatch):
    step = half("step", '[coded]\nstatus = "coding"\nskills = ["gone"]\nreviewers = ["oil"]')
    outside = run("check", "-", stdin=step)
    assert outside.status == 0 and "its skills were not looked up" in outside.out

    monkeypatch.chdir(project({"skills/oil.md": skill(description=None)}))
    inside = run("check", "-", "--output", "json", stdin=step)
    assert [(finding["rule"], finding["file"]) for finding in inside.findings()] == [
        *[("reviewer-contract", ".satelle/skills/oil.md")] * 2,
        ("unresolved-skill", "<stdin>"),
    ]


def test_a_piped_text_does_not_take_its_kind_from_the_working_folder(project, run, monkeypatch):
    monkeypatch.chdir(project({"skills/oil.md": skill()}) / ".satelle/skills")
    assert run("check", "-", stdin=task()).status == 0


def test_a_half_alone_says_that_no_route_was_built(run):
    outcome = run("check", "-", stdin=half("done", EVERY_STORY))
    assert outcome.status == 0 and "no route was built" in outcome.out


def test_a_list_of_stories_with_its_empty_fields_left_out(write, check):
    stories = [
        story_object(id="sty_1"),
        {"id": "sty_2", "title": "Bells", "parent_id": "sty_1"},
        story_object(id="sty_1"),
    ]
    outcome = check(write("list.json", [*stories, story_object(body=["Two", "lines"]), None]))
    assert outcome.items("story-fields") == [["sty_2"]] * 3
    assert outcome.items("duplicate-id") == [["sty_1"]]
    assert sorted(finding["message"] for finding in outcome.findings("unreadable-record")) == [
        "stories[4] is null, where an object belongs",
        "the 'body' of stories[3] is a list, where text belongs",
    ]


@pytest.mark.parametrize("draft", [story(category=None), json.dumps(story_object(category=" "))], ids=["text", "JSON"])
def test_a_story_draft_from_a_file_a_pipe_and_python(draft, write, check, run):
    path = write("draft.json" if draft[0] == "{" else "draft.md", draft)
    piped = run("check", "-", "--output", "json", stdin=draft)
    messages = [check(path).findings()[0]["message"], piped.findings()[0]["message"]]
    messages += [finding.message for finding in plangraph.check(content=draft).findings]
    assert len(set(messages)) == 1 and len(messages) == 3 and messages[0].endswith("has no category")


def test_broken_json_is_named_as_that(run):
    outcome = run("check", "-", "--kind", "story", stdin='{"title": "Bells",')
    assert outcome.status == 2 and "<stdin>:1: the JSON is cut off" in outcome.err


def test_numbers_outside_the_criteria_do_not_count(write, check):
    [finding] = check(write("draft.md", story(body="1. First this.", criteria="It is shown."))).findings()
    assert finding["message"].endswith("has no numbered acceptance criterion")


def test_the_view_that_satelle_generates_is_a_story(write, check):
    def view(goal):
        facts = "- **id:** sty_9\n- **status:** done\n- **category:** fix"
        body = f"<!-- view -->\n# Bells\n{facts}\n## Description\n{goal}\n## Acceptance criteria\n1. They ring."
        return write("view.md", markdown({"type": "story", "generated": "satelle"}, body))

    assert check(view("Walkers hear a bike coming.")).findings() == []
    assert check(view("Bells")).items("story-fields") == [["sty_9"]]
    assert read(view("Bells")).items[0].state == "done"
