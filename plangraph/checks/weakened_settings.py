"""What a branch has changed in the settings that could let more pass."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

from plangraph.checks.baseline import read_baseline
from plangraph.checks.catalog import Rule
from plangraph.checks.selection import select_rules, severity_setting
from plangraph.checks.waivers import waiver_name
from plangraph.files.git import Checkout
from plangraph.files.source import Source
from plangraph.model.errors import PlangraphError
from plangraph.model.results import SEVERITIES, Notice, Severity
from plangraph.model.wording import first_few
from plangraph.registry import Format
from plangraph.registry.detection import find_plan
from plangraph.settings import Settings, load_settings

if TYPE_CHECKING:
    from plangraph.settings.schema import Waiver

_KIND = "weakened-settings"
_STRICTEST_FIRST = ("warning", "error", "never")
_SHOWN = 6


def weakened_settings(new: Settings, format: Format, root: Path, source: Path, checkout: Checkout) -> list[Notice]:
    """For the plan `source`, whose settings were looked for from the folder `root`."""
    try:
        old = load_settings(checkout.path_of(root), {})
        if old.file is None and new.file is None:
            return []
        was_on, is_on = (select_rules(format, settings).enabled for settings in (old, new))
        return [
            *_rules(was_on, is_on, old, new),
            *_limits(old, new),
            *_exceptions(old, new, checkout),
            *_values(old.tables.get(format.name, {}), new.tables.get(format.name, {}), new, format.name),
            *_values(old.parameters, new.parameters, new, "parameters"),
            *_baseline(old, new, source),
        ]
    except PlangraphError as error:
        return [_notice(f"may weaken the settings: those at the base cannot be read ({error.cause})", new)]


def _notice(change: str, settings: Settings, *keys: str | int) -> Notice:
    return Notice(_KIND, f"this branch {change}", settings.file, settings.line_of(*keys))


def _rules(was_on: list[Rule], is_on: list[Rule], old: Settings, new: Settings) -> Iterator[Notice]:
    running = {rule.id: rule for rule in is_on}
    if off := [rule.id for rule in was_on if rule.id not in running]:
        yield _notice(f"turns off {first_few(off, _SHOWN)}", new, "ignore" if new.ignore != old.ignore else "select")
    lowered = []
    for then, now in ((rule, running[rule.id]) for rule in was_on if rule.id in running):
        if then.query.text.split() != now.query.text.split():
            yield Notice(_KIND, f"this branch changes the rule {now.id}, which may weaken it", now.query.path)
        set_before, set_now = severity_setting(then, old), severity_setting(now, new)
        # Without a setting, a rule's findings can have any severity that its header names.
        before = set_before or min(_severities(then), key=SEVERITIES.index)
        after = set_now or max(_severities(now), key=SEVERITIES.index)
        if set_before != set_now and SEVERITIES.index(after) > SEVERITIES.index(before):
            lowered.append(f"{now.id} from {before} to {after}")
    if lowered:
        yield _notice(f"lowers {first_few(lowered, _SHOWN)}", new, "severity")


def _severities(rule: Rule) -> list[Severity]:
    return [severity for severity in SEVERITIES if severity in rule.query.fields["severity"].lower()]


def _limits(old: Settings, new: Settings) -> Iterator[Notice]:
    if _STRICTEST_FIRST.index(new.fail_on) > _STRICTEST_FIRST.index(old.fail_on):
        yield _notice(f"changes fail_on from {old.fail_on} to {new.fail_on}", new, "fail_on")
    if old.max_warnings is None:
        return
    if new.max_warnings is None:
        yield _notice(f"removes max_warnings, which was {old.max_warnings:,}", new)
    elif new.max_warnings > old.max_warnings:
        yield _notice(f"raises max_warnings from {old.max_warnings:,} to {new.max_warnings:,}", new, "max_warnings")


def _exceptions(old: Settings, new: Settings, checkout: Checkout) -> Iterator[Notice]:
    for position, waiver in enumerate(new.waivers):
        if not any(_covers(known, waiver) for known in old.waivers):
            verb = "widens" if any((w.rule, w.reason) == (waiver.rule, waiver.reason) for w in old.waivers) else "adds"
            yield _notice(f"{verb} {waiver_name(waiver)}", new, "waivers", position)
    if fields := [field for field in new.ignore_fields if field not in old.ignore_fields]:
        yield _notice(f"adds {first_few(fields, _SHOWN)} to ignore_fields", new, "ignore_fields")
    if dropped := _dropped_plans(old, new, checkout):
        yield _notice(f"takes {first_few(dropped, _SHOWN)} out of plans", new, "plans")


def _dropped_plans(old: Settings, new: Settings, checkout: Checkout) -> list[str]:
    """One that was moved, and is listed at its new place, is not dropped."""
    before = {checkout.path_of(old.path(written)): written for written in old.plans}
    now = {checkout.path_of(path): path for path in map(new.path, new.plans)}
    unlisted = {copy: written for copy, written in before.items() if copy not in now}
    added = (_plan_at(now[copy]) for copy in now.keys() - before.keys() if unlisted)
    moved = {checkout.moved_from(source, mostly=True) for source in added if source} - {None}
    return [written for copy, written in unlisted.items() if _plan_at(copy) not in moved or _plan_at(new.path(written))]


def _plan_at(path: Path) -> Path | None:
    """Its own file or folder."""
    with suppress(PlangraphError):
        return find_plan(Source(path), None)[1] if path.exists() else None
    return None


def _covers(old: "Waiver", new: "Waiver") -> bool:
    return (
        all(getattr(old, field) in (None, getattr(new, field)) for field in ("rule", "id", "plan"))
        and (old.items is None or (new.items is not None and set(new.items) <= set(old.items)))
        and (new.expires or date.max) <= (old.expires or date.max)
    )


def _values(old: Mapping[str, Any], new: Mapping[str, Any], settings: Settings, table: str) -> Iterator[Notice]:
    """Which way a threshold is stricter depends on the rule that reads it."""
    if changed := [f"{table}.{name}" for name in {**old, **new} if old.get(name) != new.get(name)]:
        yield _notice(f"changes {first_few(changed, _SHOWN)}, which may weaken the rules", settings, table)


def _baseline(old: Settings, new: Settings, source: Path) -> Iterator[Notice]:
    if not new.baseline or not (file := new.path(new.baseline)).exists():
        return
    now = read_baseline(file)
    place = now.place_of(source)
    before = read_baseline(old.path(old.baseline), may_be_absent=True).plans.get(place, ()) if old.baseline else ()
    known = {entry.id: entry for entry in before}
    added = [
        " ".join((entry.rule, *entry.items[:3]))
        for entry in now.plans.get(place, ())
        if not ((was := known.get(entry.id)) and was.is_as_severe_as(entry) and was.is_as_large_as(entry))
    ]
    if added:
        yield Notice(_KIND, f"this branch adds to the baseline: {first_few(added, 3, '; ')}", now.path)
