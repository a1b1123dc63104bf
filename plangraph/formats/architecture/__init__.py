"""An architecture description in Markdown, with its ADRs and its code's imports."""

from pathlib import Path

from plangraph.formats.architecture.project import find, is_bare
from plangraph.registry import Format, Option

_COMMANDS = ("check", "import", "baseline", "architecture report")

FORMAT = Format(
    "architecture",
    "Architecture descriptions",
    find,
    "reader:read_project",
    is_bare=is_bare,
    families=("reading",),
    labels=(
        *("Description", "Component", "Flow", "Tech", "Decision", "Layer", "Adr", "Module"),
        *("Policy", "Declaration", "Acceptance"),
    ),
    link_kinds=(
        *("STATES", "ANSWERS", "MENTIONS", "CALLS", "POINTS_TO", "PASSES", "USES"),
        *("MAY_IMPORT", "IN_LAYER", "SUPERSEDES", "SUPERSEDED_BY"),
    ),
    # Many projects keep an architecture page beside the plan that they mean.
    priority=-10,
    suffixes=(".md", ".markdown"),
    may_be_empty=True,
    reads_disk_itself=True,
    settings="settings:ArchitectureSettings",
    options=(
        Option("import_graph", Path, "A file that lists the code's imports.", _COMMANDS),
        Option("package", Path, "A Python package to read the imports from.", _COMMANDS),
        Option("domain", str, "The domain whose policies apply.", (*_COMMANDS, "architecture draft")),
        Option("risk_tolerance", str, "How many warnings to tolerate: low, medium or high.", _COMMANDS),
    ),
    commands={"architecture": "commands:app"},
    public={name: f"api:{name}" for name in ("architecture_draft", "architecture_report")},
)
