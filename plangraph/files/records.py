"""Reading ids and lists out of records, with a note in the plan for whatever does not fit."""

from collections.abc import Iterator

from plangraph.files.source import expect_record
from plangraph.files.values import Record, as_id, as_list, describe, to_json
from plangraph.model.plan import Plan


def required_id(record: Record, key: str, what: str, file: str, plan: Plan) -> str | None:
    if (id := as_id(record.get(key))) is None:
        fault = f"has {describe(record[key])} as its '{key}'" if key in record else f"has no '{key}'"
        plan.cannot_read(file, record.line_of(key), f"{what} {fault}", to_json(record))
    return id


def ids_under(record: Record, key: str, owner: str, file: str, plan: Plan) -> Iterator[tuple[str, int]]:
    """Each id in the list under `key`, with its line."""
    for value, line in record.entries(key):
        if (id := as_id(value)) is not None:
            yield id, line
        else:
            cause = f"an entry in '{key}' of {owner} is {describe(value)}, where an id belongs"
            plan.cannot_read(file, line, cause, to_json(value))


def records_under(record: Record, key: str, file: str, plan: Plan, advice: str | None = None) -> Iterator[Record]:
    lines: list[int] = []
    for place, value in enumerate(as_list(record.get(key))):
        if isinstance(value, Record):
            yield value
        else:
            # Lines are looked for only now, since that takes longer than all the rest.
            lines = lines or [line for _, line in record.entries(key)]
            expect_record(value, f"an entry in '{key}'", file, lines[place], plan, advice)
