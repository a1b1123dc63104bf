"""What the rules are."""

from plangraph.checks.catalog import all_rules, refuse_unknown
from plangraph.formats import format_named
from plangraph.results import RuleInfo


def rules(pattern: str | None = None, *, format: str | None = None) -> list[RuleInfo]:
    """The built-in rules, or those that an id, a family or a pattern names. No server is needed."""
    known = {rule: on for rule, on in all_rules().items() if format is None or format_named(format).name in on}
    refuse_unknown(pattern or "*", known)
    return [
        RuleInfo(
            rule.id, rule.family, rule.query.fields["severity"], tuple(on), rule.query.description, rule.query.path
        )
        for rule, on in known.items()
        if rule.is_named_by(pattern or "*")
    ]
