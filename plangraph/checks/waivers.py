"""Waivers: findings that the settings accept, each with a reason."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from plangraph.checks.rows import LinkedFinding
from plangraph.checks.selection import RuleSelection
from plangraph.model.results import Finding, Notice
from plangraph.model.wording import first_few
from plangraph.open_plan import OpenPlan

if TYPE_CHECKING:
    from plangraph.settings.schema import Waiver

_ITEMS_SHOWN = 6


class AfterWaivers(NamedTuple):
    found: list[LinkedFinding]
    notices: list[Notice]
    """One for each waiver that is unused or has expired."""
    used: frozenset[tuple[Path | None, int | None]]


def waive(plan: OpenPlan, selection: RuleSelection, found: Sequence[LinkedFinding]) -> AfterWaivers:
    settings, today = plan.settings, datetime.now(UTC).date()
    by_rule: defaultdict[str, list[Finding]] = defaultdict(list)
    for finding, _ in found:
        by_rule[finding.rule].append(finding)
    reasons: dict[str, str] = {}
    notices, used = [], set()
    for position, waiver in enumerate(settings.waivers):
        if waiver.plan is not None and not _names_plan(waiver.plan, plan):
            continue
        rules = (rule for rule in selection.running if waiver.rule is None or rule.is_named_by(waiver.rule))
        candidates = [finding for rule in rules for finding in by_rule[rule.id]]
        matched, place = _matched(waiver, candidates), (settings.file, settings.line_of("waivers", position))
        if matched:
            used.add(place)
        if not matched and selection.has_run(waiver.rule):
            notices.append(
                Notice("unused-waiver", f"{waiver_name(waiver)} is unused: {_advice(waiver, candidates)}", *place)
            )
        elif matched and waiver.expires and waiver.expires < today:
            message = f"{waiver_name(waiver)} expired after {waiver.expires}: fix the plan, or renew it"
            notices.append(Notice("expired-waiver", message, *place))
        else:
            for finding in matched:
                reasons.setdefault(finding.id, waiver.reason)
    marked = [
        LinkedFinding(replace(f, status="waived", reason=reasons[f.id]) if f.id in reasons else f, subjects)
        for f, subjects in found
    ]
    return AfterWaivers(marked, notices, frozenset(used))


def _matched(waiver: "Waiver", findings: Iterable[Finding]) -> list[Finding]:
    """A waiver must cover every item of a finding, so a cycle that gains a member is reported again."""
    matched = [finding for finding in findings if waiver.id in (None, finding.id)]
    if waiver.items is None:
        return matched
    covers = _pattern(waiver.items).fullmatch
    return [finding for finding in matched if finding.items and all(map(covers, finding.items))]


def _pattern(written: Iterable[str]) -> re.Pattern[str]:
    """Only `*` is special, since ids may hold brackets."""
    return re.compile("|".join(".*".join(map(re.escape, re.split(r"\*+", text))) for text in written), re.DOTALL)


def _names_plan(written: str, plan: OpenPlan) -> bool:
    """Whether this matches the plan's name, its path, or a folder above it."""
    source = plan.stored.source
    path = Path(os.path.realpath(plan.settings.path(written)))
    return bool(_pattern([written]).fullmatch(plan.name) or _pattern([str(path)]).fullmatch(str(source))) or (
        path in source.parents
    )


def waiver_name(waiver: "Waiver") -> str:
    what = " ".join(filter(None, (waiver.rule, waiver.id and f"finding {waiver.id}")))
    return f"the waiver of {what}" + (f" for {first_few(waiver.items, _ITEMS_SHOWN)}" if waiver.items else "")


def _advice(waiver: "Waiver", candidates: Iterable[Finding]) -> str:
    if waiver.items and waiver.id is None:
        covers = _pattern(waiver.items).fullmatch
        if near := next((finding for finding in candidates if any(map(covers, finding.items))), None):
            return f"it must list all items of a finding, and one is about {first_few(near.items, _ITEMS_SHOWN)}"
    return "remove it" if waiver.plan else "remove it, or say with `plan` which plan it is for"
