"""satelle: a project's skills, principles, tasks, stories and routes, or one such document alone."""

from pathlib import Path

from plangraph.files.source import Source
from plangraph.registry import Format, Option


def find(source: Source) -> Path | None:
    from plangraph.formats.satelle.detection import find_documents

    return find_documents(source)


FORMAT = Format(
    "satelle",
    "satelle",
    find,
    "reader:read_satelle",
    families=("reading", "dependencies", "structure"),
    # Of the structure, only a cycle of parents is a fault here: satelle's database holds the rest of the work.
    excluded_rules=(
        *("ambiguous-reference", "dangling-link", "dead-blocker", "done-too-early"),
        *("external-reference", "orphan", "unfinished-child"),
    ),
    labels=("Skill", "Principle", "Task", "Story", "Workflow", "Category", "Step", "Gate", "RouteKey"),
    link_kinds=("OBLIGES", "USES"),
    suffixes=(".md", ".toml", ".json"),
    settings="settings:SatelleSettings",
    options=(
        Option(
            "kind", str, "For one document: skill, principle, task, story or workflow.", ("check",), implies_format=True
        ),
        Option("slug", str, "For one document: its file name, without the suffix.", ("check",), implies_format=True),
    ),
)
