import re

from plangraph import cli
from plangraph.views import views


def test_commands_are_grouped_by_who_needs_them(capsys):
    assert cli.run(["--help"]) == 0
    _, *parts = re.split(r"╭─ (.*?) ─", capsys.readouterr().out)
    panels = {title: re.findall(r"│ (\w\S*)", text) for title, text in zip(parts[::2], parts[1::2], strict=True)}
    assert list(panels)[1] == "Check a plan" and "check" in panels["Check a plan"]
    assert {"proofs", "apply", "expand"} <= set(panels["Recursive plans"])
    assert panels["Work packages"] == ["refine"]


def test_the_shell_can_complete_commands_and_a_formats_options(capsys, monkeypatch):
    monkeypatch.setenv("_PLANGRAPH_COMPLETE", "complete_bash")
    cases = {
        "pro": {"proofs", "project-ui"},
        "check --int": {"--intake"},
        "check --format be": {"beads"},
        "check --output sa": {"sarif"},
    }
    for typed, offered in cases.items():
        monkeypatch.setenv("COMP_WORDS", f"plangraph {typed}")
        monkeypatch.setenv("COMP_CWORD", str(len(typed.split())))
        assert cli.run([]) == 0
        assert set(capsys.readouterr().out.split()) == offered


def help_of(command, capsys, monkeypatch):
    """In a window of 80 columns, as one line without the boxes."""
    monkeypatch.setenv("COLUMNS", "80")
    assert cli.run([command, "--help"]) == 0
    return " ".join(capsys.readouterr().out.replace("│", " ").split())


def test_import_does_not_offer_a_stored_name(capsys, monkeypatch):
    assert "stored plan's name" in help_of("check", capsys, monkeypatch)
    assert "stored plan's name" not in help_of("import", capsys, monkeypatch)


def test_each_view_is_named_in_one_piece(capsys, monkeypatch):
    words = re.findall(r"[\w-]+", help_of("graph", capsys, monkeypatch))
    assert [name for name in views() if name not in words] == []
