import json
import os

import pytest

from plangraph import PlangraphError
from tests.formats.reading import links, read


def issue(id, status=None, **dependencies):
    entries = [
        {"issue_id": id, "depends_on_id": to, "type": type.replace("_", "-")} for type, to in dependencies.items()
    ]
    return json.dumps({"id": id, "status": status, "dependencies": entries})


def lines(*lines):
    return "\n".join(lines) + "\n"


def test_link_types(write):
    text = lines(
        issue("p-a", blocks="p-b", conditional_blocks="p-c", parent_child="p-d", discovered_from="p-e"),
        '{"id": "p-b", "dependencies": [{"depends_on_id": "p-c"}]}',
    )
    plan = read(write("issues.jsonl", text))
    assert links(plan, "DEPENDS_ON") == [("p-a", "p-b"), ("p-a", "p-c"), ("p-b", "p-c")]
    assert links(plan, "CONTAINS") == [("p-d", "p-a")]
    assert links(plan, "RELATES_TO") == [("p-a", "p-e")]


def test_waits_for_means_the_other_children(write):
    text = lines(issue("p-e"), issue("p-1", parent_child="p-e"), issue("p-gate", parent_child="p-e", waits_for="p-e"))
    assert links(read(write("issues.jsonl", text)), "DEPENDS_ON") == [("p-gate", "p-1")]


def test_states_and_lines_that_are_no_issues(write):
    others = '{"_schema": 1}', '{"_type": "memory", "key": "k"}', ""
    plan = read(write("issues.jsonl", lines(*others, issue("p-a"), issue("p-b", "closed"), issue("p-c", "pinned"))))
    assert [(item.state, item.line) for item in plan.items] == [("open", 4), ("done", 5), ("done", 6)]
    assert len(plan.record["other_lines"]) == 2 and not plan.unreadable


def test_a_tombstone_is_no_item_and_strands_open_work(write, check):
    text = lines(issue("p-x", "tombstone"), issue("p-a", blocks="p-x"), issue("p-b", parent_child="p-x"))
    outcome = check(write("issues.jsonl", text))
    assert [(finding["rule"], finding["items"]) for finding in outcome.findings()] == [
        ("dead-blocker", ["p-a", "p-x"]),
        ("unfinished-child", ["p-x", "p-b"]),
    ]
    assert outcome.json["summary"]["items"] == 2


def test_only_open_items_are_orphans_and_only_as_information(write, check):
    outcome = check(write("issues.jsonl", lines(issue("p-a"), issue("p-b", "closed"))))
    assert [(finding["severity"], finding["items"]) for finding in outcome.findings()] == [("info", ["p-a"])]


def test_each_damaged_line_is_one_finding(write, check):
    text = lines("<<<<<<< HEAD", '{"id": "p-é"}', "=======", '{"id": "p-b", "tit', "[]", "=======").encode()
    outcome = check(write("issues.jsonl", text + b'{"id": "p-c", "title": "caf\x81"}\n'))
    assert [(finding["line"], finding["message"]) for finding in outcome.findings("unreadable-record")] == [
        (1, "a merge conflict marker stands here"),
        (3, "a merge conflict marker stands here"),
        (4, "the JSON is cut off"),
        (5, "the line is a list, where an object belongs"),
        (6, "a merge conflict marker stands here"),
        (7, "this line is not valid UTF-8; save the file as UTF-8"),
    ]
    assert outcome.json["summary"]["items"] == 1


def gate(id, target, **metadata):
    dependency = {"depends_on_id": target, "type": "waits-for", "metadata": json.dumps(metadata)}
    return json.dumps({"id": id, "dependencies": [dependency]})


def test_gates(write):
    text = lines(
        *(issue("p-e"), issue("p-1", "closed", parent_child="p-e"), issue("p-2", parent_child="p-e")),
        *(gate("p-all", "p-e"), gate("p-also", "p-e", also_blocks=True), gate("p-any", "p-e", gate="any-children")),
        *(issue("p-f"), issue("p-3", parent_child="p-f"), issue("p-4", parent_child="p-f", blocks="p-first")),
        gate("p-first", "p-f", gate="any-children"),
        *(issue("p-g"), issue("p-5", parent_child="p-g", blocks="p-loop"), gate("p-loop", "p-g", gate="any-children")),
    )
    plan = read(write("issues.jsonl", text))
    waits = {(link.source.id, link.target.id): link.facts for link in plan.links if link.kind == "DEPENDS_ON"}
    assert waits == {
        **{(id, child): {"via": "p-e"} for id in ("p-all", "p-also") for child in ("p-1", "p-2")},
        **dict.fromkeys([("p-also", "p-e"), ("p-4", "p-first"), ("p-5", "p-loop")]),
        ("p-first", "p-3"): {"via": "p-f"},
        ("p-loop", "p-5"): {"via": "p-g"},
    }


def test_the_cut_through_a_gate_names_the_link_as_written(write, check):
    text = lines(issue("p-e"), issue("p-z", parent_child="p-e", blocks="p-1"), gate("p-1", "p-e"))
    [finding] = check(write("issues.jsonl", text)).findings("dependency-cycle")
    assert finding["cut"] == [["p-1", "p-z"]] and finding["recommendation"].endswith("bd dep remove p-1 p-e")


def test_the_advice_names_each_link_to_remove_once_and_no_other(write, check):
    children = [issue(f"p-c{number}", parent_child="p-e", blocks="p-g") for number in range(7)]
    [finding] = check(write("issues.jsonl", lines(issue("p-e"), *children, gate("p-g", "p-e")))).findings(
        "dependency-cycle"
    )
    assert finding["cut"] == [["p-g", f"p-c{number}"] for number in range(7)]
    assert finding["recommendation"].startswith("Remove the dependency of p-g on the children of p-e,")
    assert finding["recommendation"].endswith("To remove it: bd dep remove p-g p-e")


def test_the_advice_names_both_a_gate_and_a_link_that_repeats_it(write, check):
    # With two links each way, the cut falls on the gate.
    both = issue("p-1", blocks="p-z", waits_for="p-e")
    text = lines(issue("p-e"), issue("p-z", parent_child="p-e", blocks="p-1", conditional_blocks="p-1"), both)
    [finding] = check(write("issues.jsonl", text)).findings("dependency-cycle")
    assert finding["recommendation"].endswith("bd dep remove p-1 p-e && bd dep remove p-1 p-z")


def test_a_dotted_id_is_a_child_unless_that_would_be_a_deadlock(write):
    text = lines(
        *(issue("p-a"), issue("p-a.1"), issue("p-a.2", parent_child="p-b"), issue("p-gone.1")),
        *(issue("p-b"), issue("p-c", blocks="p-c.1"), issue("p-c.1")),
    )
    plan = read(write("issues.jsonl", text))
    assert links(plan, "CONTAINS") == [("p-a", "p-a.1"), ("p-b", "p-a.2")]
    assert links(plan, "RELATES_TO") == [("p-c", "p-c.1")]


@pytest.mark.parametrize(
    ("target", "reason", "near_id"),
    [
        *((slip, "unknown", "web-app-k7x2") for slip in ("WEB-APP-K7X2", "k7x2", "web-appk7x2", "webapp-k7x2")),
        *((slip, "unknown", "web-app-k7x2") for slip in ("web_app_k7x2", "#web-app-k7x2", "web-app k7x2")),
        *(
            (id, None, None)
            for id in ("web-app-9zz", "web-app-12.3", "vc-some-words", "web-app-kqxz", "web-app-user-login")
        ),
        *((id, "external", None) for id in ("web-api-k7x2", "web-1", "external:web-app:x", "vc-wisp-x1")),
    ],
)
def test_whose_id_it_is(target, reason, near_id, write):
    plan = read(write("issues.jsonl", lines(issue("web-app-k7x2"), issue("vc-1", blocks=target))))
    assert [(missing.reason, missing.near_id) for missing in plan.missing.values()] == [(reason, near_id)] * bool(
        reason
    )


def test_a_prefix_is_known_from_a_hash_without_a_digit(write):
    assert not read(write("issues.jsonl", lines(issue("web-app-kqxz", blocks="web-app-k7x2")))).missing


def test_a_file_with_wisps_should_have_them_all(write):
    assert not read(write("issues.jsonl", lines(issue("p-wisp-a1b"), issue("p-1", blocks="p-wisp-x1")))).missing


def test_the_short_form_and_a_second_file_of_links(write):
    short = [{"id": "p-b", "type": "blocks"}, {"id": "p-c", "dependency_type": "parent-child"}]
    path = write("issues.jsonl", lines(json.dumps({"id": "p-a", "dependencies": short}), issue("p-b"), issue("p-c")))
    write("dependencies.jsonl", lines('{"issue_id": "p-b", "depends_on_id": "p-c"}', '{"depends_on_id": "p-c"}'))
    plan = read(path)
    assert links(plan, "DEPENDS_ON") == [("p-a", "p-b"), ("p-b", "p-c")] and links(plan, "CONTAINS") == [("p-c", "p-a")]
    assert [(problem.file, problem.line) for problem in plan.unreadable] == [("dependencies.jsonl", 2)]


def test_a_redirect_is_followed_once(write, tmp_path):
    stale = write("work/.beads/issues.jsonl", lines(issue("p-stale")))
    write("work/.beads/redirect", "# shared\r\n../live/.beads\r\n")
    write("live/.beads/issues.jsonl", lines(issue("p-live")))
    write("live/.beads/redirect", str(stale.parent))
    for path in tmp_path / "work", stale.parent, stale:
        plan = read(path)
        assert [item.id for item in plan.items] == ["p-live"] and not plan.unread
        assert "live/.beads/issues.jsonl" in plan.facts["notes"][0]


@pytest.mark.parametrize(
    ("files", "target", "cause"),
    [
        ({"metadata.json": "{}", "interactions.jsonl": '{"id": "i-1"}'}, ".", "bd export -o .beads/issues.jsonl"),
        ({"metadata.json": "{}", "issues.jsonl": ""}, ".beads", "issues.jsonl: .* is empty.*bd export -o"),
        ({"redirect": "../nowhere", "issues.jsonl": issue("p-a")}, ".", r"redirect: .*nowhere, which is not a folder"),
        ({"redirect": "x" * 5000 + "\0"}, ".", "which is not a folder"),
        ({"deletions.jsonl": '{"id": "p-a"}'}, ".beads/deletions.jsonl", "it is not the plan"),
    ],
)
def test_without_an_export_the_refusal_says_what_to_do(files, target, cause, write, tmp_path):
    for name, text in files.items():
        write(f".beads/{name}", text)
    with pytest.raises(PlangraphError, match=cause):
        read(tmp_path / target)


@pytest.mark.parametrize(
    ("metadata", "names", "found"),
    [
        ({"jsonl_export": "beads.jsonl"}, ["issues", "beads"], "issues"),
        ({"jsonl_export": "work.jsonl"}, ["issues", "work"], "work"),
        ({"jsonl_export": "work.jsonl"}, ["work"], "work"),
        ({"jsonl_export": "work.jsonl"}, ["issues"], "issues"),
        ({"jsonl_export": "work.jsonl", "backend": "dolt"}, ["issues", "work"], "issues"),
        *(({"jsonl_export": odd}, ["issues"], "issues") for odd in (7, "", "metadata.json", "a\0.jsonl")),
        ("{", ["issues"], "issues"),
    ],
)
def test_the_export_that_the_metadata_names_comes_first(metadata, names, found, write, tmp_path):
    write(".beads/metadata.json", metadata)
    for name in names:
        write(f".beads/{name}.jsonl", lines(issue(f"p-{name}")))
    plan = read(tmp_path)
    assert [item.id for item in plan.items] == [f"p-{found}"]
    others = [] if "backend" in metadata else [f"{name}.jsonl" for name in names if name != found]
    assert [unread.name for unread in plan.unread] == others


def test_a_store_without_an_export_does_not_hide_another_plan(write, tmp_path):
    write(".beads/metadata.json", "{}")
    write("tasks.json", {"tasks": [{"id": 1}]})
    assert read(tmp_path).format == "taskmaster"


def test_an_export_that_is_older_than_the_store(write, check, run, name, tmp_path):
    export = write(".beads/issues.jsonl", lines(issue("p-a")))
    os.utime(write(".beads/embeddeddolt/p/.dolt/noms/manifest", ""), (2e9, 2e9))
    assert [finding["file"] for finding in check(tmp_path).findings("stale-export")] == [".beads/issues.jsonl"]
    assert "bd export" in run("ready", name).err
    os.utime(export, (2e9, 2e9))
    assert check(tmp_path).findings("stale-export") == []


def test_what_bd_prints_can_be_piped_in(run):
    waiter = {"id": "p-a", "issue_type": "task", "dependencies": [{"depends_on_id": "p-b"}]}
    closed = {"id": "p-b", "issue_type": "task", "status": "closed"}
    for text, rules in [
        (lines('{"_schema": 1}', json.dumps(waiter), json.dumps(closed)), []),
        (json.dumps([waiter, closed], indent=2), []),
        (json.dumps([waiter], indent=2), ["unresolved-dependency", "stale-export"]),
    ]:
        outcome = run("check", "-", "--output", "json", stdin=text)
        assert (outcome.json["format"], [finding["rule"] for finding in outcome.findings()]) == ("beads", rules)


def test_a_type_that_only_looks_like_a_blocker(write, check):
    text = lines(
        *(issue("p-a"), issue("p-x", "tombstone"), issue("p-b", blocked_by="p-a"), issue("p-c", blokcs="p-a")),
        issue("p-d", blocks="p-a", depends_on="p-a", blocked_by="p-x", tracks="p-b", discovered_from="p-c"),
    )
    outcome = check(write("issues.jsonl", text))
    assert sorted(map(sorted, outcome.items("near-miss"))) == [["p-a", "p-b"], ["p-a", "p-c"]] and outcome.status == 1


@pytest.mark.parametrize("type", ["parent_child", "parent child", "waits_for", "conditional_blocks"])
def test_a_type_without_its_hyphen_orders_nothing(type, write, check):
    other = json.dumps({"id": "p-b", "dependencies": [{"depends_on_id": "p-a", "type": type}]})
    [finding] = check(write("issues.jsonl", lines(issue("p-a", blocks="p-b"), other))).findings()
    assert (finding["rule"], finding["severity"]) == ("near-miss", "error")
    assert finding["message"].endswith(f"'{type.replace('_', '-').replace(' ', '-')}'")


def test_the_advice_keeps_the_parent_of_a_child_that_waits_for_it(write, check):
    text = lines(issue("p-e"), issue("p-1", parent_child="p-e", blocks="p-e"))
    [finding] = check(write("issues.jsonl", text)).findings("deadlock")
    assert finding["recommendation"].endswith("bd dep remove p-1 p-e && bd dep add --type parent-child p-1 p-e")


def test_the_advice_keeps_the_parent_of_a_gate_in_a_cycle(write, check):
    own_gate = issue("p-1", parent_child="p-e", waits_for="p-e")
    text = lines(issue("p-e"), issue("p-z", parent_child="p-e", blocks="p-1"), own_gate)
    [finding] = check(write("issues.jsonl", text)).findings("dependency-cycle")
    assert finding["recommendation"].endswith("bd dep remove p-1 p-e && bd dep add --type parent-child p-1 p-e")


def test_a_bare_id_among_the_dependencies(write, check, run, name):
    text = lines(issue("p-a"), json.dumps({"id": "p-b", "dependencies": ["p-a"]}))
    [finding] = check(write("issues.jsonl", text)).findings("unreadable-record")
    assert finding["line"] == 2 and '"depends_on_id"' in finding["recommendation"]
    assert "records or links that could not be read (1)" in run("ready", name).err


def test_why_names_the_status_that_parks_an_issue(write, run):
    path = write("issues.jsonl", lines(issue("p-a", "done"), issue("p-b", blocks="p-a")))
    assert "by its status ('done')" in run("why", path, "p-b").out


def test_why_does_not_blame_an_open_status(write, run):
    deferred = json.dumps({"id": "p-a", "status": "open", "defer_until": "2999-01-01T00:00:00Z"})
    answer = run("why", write("issues.jsonl", lines(deferred)), "p-a").out
    assert "is parked" in answer and "('open')" not in answer


@pytest.mark.parametrize(("entry", "count"), [("blocks:p-a", 1), ("blocks:p-x9", 1), ("discovered-from:p-a", 0)])
def test_a_link_in_the_form_of_the_command_line_is_noticed(entry, count, write):
    plan = read(write("issues.jsonl", lines(issue("p-a"), json.dumps({"id": "p-b", "deps": [entry]}))))
    assert [unread.facts["spelling"] for unread in plan.unread] == ["dependencies"] * count
