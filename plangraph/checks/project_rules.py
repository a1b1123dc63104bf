"""A project's own rules: finding them, running them, and saying where one is broken."""

import os
import re
from pathlib import Path

from plangraph.checks.catalog import PROJECT_FAMILY, Rule, all_rules
from plangraph.checks.rows import LinkedFinding, findings_from_rows
from plangraph.files.text import read_text
from plangraph.model.errors import PlangraphError
from plangraph.open_plan import OpenPlan
from plangraph.registry import all_formats, format_named
from plangraph.settings import Settings
from plangraph.store import queries
from plangraph.store.connection import QueryRefused
from plangraph.terminal import shown_path, timings
from plangraph.terminal.waiting import GaveUp

_ID = re.compile(r"[a-z0-9][a-z0-9_-]*", re.IGNORECASE | re.ASCII)
_POSITION = re.compile(r"\(line (\d+), column \d+")
_MISSING_PARAMETER = re.compile(r"Expected parameter\(s\): (\w+)")
_CODE = r"^(?![ \t]*//).*?"
"""A regex prefix that skips comment lines."""


def project_rules(settings: Settings) -> list[Rule]:
    rules: dict[str, Rule] = {}
    for path in _files(settings):
        rule = Rule(queries.parse(path, read_text(path, shown_path(path))), PROJECT_FAMILY)
        if twin := rules.get(rule.id):
            raise _rule_error(
                rule, f"the id '{rule.id}' is also that of {shown_path(twin.query.path)}; rename one file"
            )
        _refuse_bad_id(rule)
        _refuse_bad_header(rule)
        rules[rule.id] = rule
    return sorted(rules.values(), key=lambda rule: rule.id)


def formats_of(rule: Rule) -> list[str]:
    return sorted(rule.query.fields.get("formats", "").replace(",", " ").split() or all_formats())


def run_project_rule(plan: OpenPlan, rule: Rule) -> list[LinkedFinding]:
    from plangraph.store.project_rules import Forbidden, rule_rows

    seconds = plan.settings.rule_timeout
    try:
        plan.derive(rule.query.needs)
    except QueryRefused as error:
        cause = f"a step that the rule needs does not run on this format: {error.message}"
        raise _rule_error(rule, cause, r"//\s*Needs:") from error
    if not plan.applies(rule.query):
        return []
    try:
        with timings.step(f"rules/{PROJECT_FAMILY}/{rule.id}"):
            parameters = {**plan.parameters, **plan.settings.parameters}
            return findings_from_rows(rule, rule_rows(plan.store, rule.query.text, parameters, seconds))
    except QueryRefused as error:
        raise _refused(rule, error, seconds) from error
    except PlangraphError as error:
        # These come from the connection, so the rule is not to blame.
        if error.__cause__ is not None or isinstance(error, GaveUp):
            raise
        if isinstance(error, Forbidden):
            raise _rule_error(rule, error.cause, _CODE + rf"\b({error.words})\b") from error
        raise _rule_error(rule, error.cause, _CODE + r"\bRETURN\b", last=True) from error


def _files(settings: Settings) -> list[Path]:
    files: dict[Path, Path] = {}
    for position, written in enumerate(settings.rule_paths):
        if not os.path.exists(path := settings.path(written)):
            raise settings.error_at(f"there is no file or folder '{written}' of rules", "rule_paths", position)
        found = sorted(path.rglob("[!.]*.cypher")) if path.is_dir() else [path]
        files.update((file.resolve(), file) for file in found)
    return list(files.values())


def _refuse_bad_id(rule: Rule) -> None:
    if not _ID.fullmatch(rule.id):
        raise _rule_error(rule, "a rule's id is its file's name, which may hold only letters, digits, - and _")
    if rule.id == PROJECT_FAMILY or any(rule.id in (other.id, other.family) for other in all_rules()):
        raise _rule_error(rule, f"'{rule.id}' is the id of a built-in rule or family; rename the file")


def _refuse_bad_header(rule: Rule) -> None:
    query = rule.query
    try:
        _ = rule.severity
    except PlangraphError as error:
        raise _rule_error(rule, error.cause, r"//\s*Severity:") from error
    try:
        for name in formats_of(rule):
            format_named(name)
    except PlangraphError as error:
        raise _rule_error(rule, error.cause, r"//\s*Formats:") from error
    try:
        steps = queries.steps_in_order(["census", *query.needs])
    except PlangraphError as error:
        raise _rule_error(rule, error.cause, r"//\s*Needs:") from error
    # A column that starts with `_` tells of the work that is already done, and not of the plan.
    returned = {column for step in steps for column in step.columns if column[0] != "_"}
    # A misspelt name is never true, so the rule would be skipped silently.
    for name in query.when:
        if name not in returned:
            raise _rule_error(rule, f"no step that the rule needs returns '{name}'", r"//\s*When:")
    if not re.search(_CODE + r"\$plan\b", query.text, re.MULTILINE):
        cause = "the rule does not use $plan, so it would check every stored plan; match (n:Plangraph {plan: $plan})"
        raise _rule_error(rule, cause, _CODE + r"\S")


def _refused(rule: Rule, error: QueryRefused, seconds: float) -> PlangraphError:
    said = f"Neo4j says: {error.message.rstrip()}"
    if error.is_timeout:
        return _rule_error(rule, f"the rule ran for more than its {seconds:g} s (rule_timeout). {said}", _CODE + r"\S")
    if error.code.endswith("AccessMode"):
        return _rule_error(rule, f"a rule may only read. {said}", _CODE + r"\b(CREATE|DELETE|MERGE|REMOVE|SET)\b")
    if missing := _MISSING_PARAMETER.search(error.message):
        cause = f"the settings give no '{missing[1]}' under [parameters]. {said}"
        return _rule_error(rule, cause, _CODE + rf"\${missing[1]}\b")
    if position := _POSITION.search(error.message):
        return PlangraphError(f"the rule is broken. {said}", shown_path(rule.query.path), int(position[1]))
    return _rule_error(rule, f"the rule failed. {said}", _CODE + r"\S")


def _rule_error(rule: Rule, cause: str, place: str = "^", *, last: bool = False) -> PlangraphError:
    """An error located at the first match of the regex `place` in the rule's file, or at the last."""
    text = rule.query.text
    starts = [match.start() for match in re.finditer(place, text, re.MULTILINE | re.IGNORECASE)] or [0]
    return PlangraphError(cause, shown_path(rule.query.path), text.count("\n", 0, starts[-1 if last else 0]) + 1)
