"""A record's fields and a reader's facts, as values that a Neo4j property can hold."""

from collections.abc import Mapping
from typing import Any

from plangraph.files.values import as_text, encodable, to_json
from plangraph.model import limits

Properties = dict[str, Any]

OUR_NAMES = frozenset(("plan", "key", "id", "type", "title", "status", "state", "file", "line", "record"))
_SAME_MEANING = frozenset(("id", "type", "title", "status", "state"))
_INTEGERS = range(-(2**63), 2**63)


class FieldNames:
    """The property name of each field in one plan. Neo4j never frees a name, so their number is bounded."""

    def __init__(self) -> None:
        self._names: dict[str, str | None] = {}

    @property
    def when_full(self) -> list[str] | None:
        """Once the limit is reached, the fields that came in time. Only then does one record affect another's names."""
        return list(self._names) if len(self._names) >= limits.FIELD_NAMES else None

    def reserve(self, record: Mapping[str, Any], prefix: str = "") -> None:
        """Give names to the record's fields, while there are any left."""
        for key, value in record.items():
            if isinstance(value, dict):
                self.reserve(value, f"{prefix}{key}_")
            elif prefix + key not in self._names and value is not None and len(self._names) < limits.FIELD_NAMES:
                self._names[prefix + key] = _name_of(prefix + key)

    def add_fields(self, properties: Properties, record: Mapping[str, Any], prefix: str = "") -> None:
        """Add the record's fields to our own properties. A field wins its name over a nested one."""
        nested = []
        for key, value in record.items():
            if value is None:
                continue
            if isinstance(value, dict):
                nested.append((f"{prefix}{key}_", value))
                continue
            field = prefix + key
            if field in _SAME_MEANING and (value == properties.get(field) or as_text(value) == properties.get(field)):
                continue
            if (name := self._names.get(field)) and name not in properties:
                properties[name] = storable(value)
        for inner_prefix, inner in nested:
            self.add_fields(properties, inner, inner_prefix)


def _name_of(field: str) -> str | None:
    name = encodable(f"field_{field}" if field in OUR_NAMES or field.startswith("_") else field)
    return name if len(name) <= limits.FIELD_NAME_LENGTH and "\0" not in name else None


def fact_properties(facts: Mapping[str, Any] | None) -> Properties:
    return {f"_{name}": storable(value) for name, value in facts.items() if value is not None} if facts else {}


def storable(value: Any) -> Any:
    """A scalar, or a list of one scalar type. Anything else becomes JSON text."""
    if type(value) is str:
        return value if value.isascii() else encodable(value)
    if isinstance(value, (list, tuple)):
        return _storable_list(value)
    if isinstance(value, int):
        return value if value in _INTEGERS else str(value)
    return float(value) if isinstance(value, float) else to_json(value)


def _storable_list(values: list[Any] | tuple[Any, ...]) -> list[Any]:
    if (given := set(map(type, values))) == {float} or (given == {str} and all(map(str.isascii, values))):
        return list(values)
    entries = [to_json(value) if isinstance(value, (list, dict)) else storable(value) for value in values]
    kinds = set(map(type, entries))
    if len(kinds) <= 1:
        return entries
    if kinds == {int, float}:
        return [float(entry) for entry in entries]
    return [entry if type(entry) is str else to_json(value) for entry, value in zip(entries, values, strict=True)]
