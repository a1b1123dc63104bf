"""What the library calls give back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

Severity = Literal["error", "warning", "info"]
FailOn = Literal["error", "warning", "never"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "info")


@dataclass(frozen=True, slots=True)
class Finding:
    id: str
    rule: str
    severity: Severity
    items: tuple[str, ...]
    message: str
    recommendation: str
    file: str | None
    """Relative to the report's `root`."""
    line: int | None
    details: Mapping[str, Any] = field(default_factory=dict)
    """Whatever else the rule says about it, such as the steps of a loop."""
    status: Literal["open", "waived", "baselined", "resolved"] = "open"
    reason: str | None = None
    """Why it was waived."""

    def sort_key(self) -> tuple[int, str, str, int, tuple[str, ...], str]:
        return SEVERITIES.index(self.severity), self.rule, self.file or "", self.line or 0, self.items, self.id


@dataclass(frozen=True, slots=True)
class Notice:
    """Something to know about the settings or the baseline, rather than about the plan."""

    kind: str
    message: str
    file: Path | None = None
    line: int | None = None


@dataclass(frozen=True, slots=True)
class Report:
    plan: str
    format: str
    revision: int
    root: Path
    verdict: Literal["pass", "fail"]
    summary: Mapping[str, Any]
    """The numbers of items and links, of findings by severity, and whatever the format adds."""
    findings: tuple[Finding, ...]
    """The open ones: those that count."""
    facts: Mapping[str, Any] = field(default_factory=dict)
    """What the reader noticed about the plan as a whole. `notes` are sentences that a report should show."""
    suppressed: tuple[Finding, ...] = ()
    """The waived and the baselined findings."""
    notices: tuple[Notice, ...] = ()
    waivers_used: frozenset[tuple[Path | None, int | None]] = frozenset()
    """The file and line of each waiver that matched a finding."""
    rules: "tuple[RuleInfo, ...]" = ()
    """The rules that ran."""
    source: Path | None = None
    """The plan's own file or folder."""
    fail_on: FailOn = "error"
    """With "never", a failing verdict leaves the exit status 0."""


@dataclass(frozen=True)
class PlanInfo:
    name: str
    format: str
    source: Path
    revision: int
    imported_at: str
    items: int
    links: int
    findings: Mapping[str, int] | None
    """Open findings by severity, or None when this revision has not been checked."""


@dataclass(frozen=True)
class RuleInfo:
    id: str
    family: str
    severity: str
    """In words, since it can depend on the finding."""
    formats: tuple[str, ...]
    description: str
    path: Path


@dataclass(frozen=True)
class Revision:
    number: int
    imported_at: str
    items: int
    links: int
    changes: Mapping[str, int]
    """Since the revision before: items `added`, `changed` and `removed`, `links_added` and `links_removed`."""
    checked: Literal["fully", "partly", "no"]
    findings: Mapping[str, int] | None
    """What the rules that ran on it found: the open findings by severity, then `waived` and `baselined`."""


@dataclass(frozen=True)
class Change:
    """An item, a link or a finding that differs between two revisions."""

    change: Literal["added", "changed", "removed"]
    subject: Mapping[str, Any]
    """What it is, as of the later revision unless it was removed."""
    fields: Mapping[str, tuple[Any, Any]] = field(default_factory=dict)
    """The old and the new value of each field that changed. None is no value."""


@dataclass(frozen=True)
class Diff:
    plan: str
    old: int
    new: int
    items: tuple[Change, ...]
    links: tuple[Change, ...]
    findings: tuple[Change, ...] | None
    """None when no rule ran on both revisions."""
    rules_not_compared: tuple[str, ...]
    """Those that ran on only one of the two."""
