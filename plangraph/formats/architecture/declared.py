"""The declared graph: the `yaml plangraph` blocks of a description."""

import re
from collections.abc import Callable, Collection, Iterator
from itertools import pairwise, product

from plangraph.files.records import ids_under, records_under, required_id
from plangraph.files.source import expect_record, value_of
from plangraph.files.values import Record, as_list, as_text, as_word, to_json
from plangraph.files.yaml_text import parse_yaml
from plangraph.formats.architecture.adr_text import adr_ids
from plangraph.formats.architecture.claims import Claims
from plangraph.formats.architecture.markdown import Block, says_something, slug, wording
from plangraph.formats.architecture.statements import DATA_LANGUAGES, is_declaration_block
from plangraph.model.errors import PlangraphError
from plangraph.model.plan import Item, Link, Ref, ResourceRef
from plangraph.model.spelling import closest, mistyped
from plangraph.model.unread import KnownKeys

_TYPES = {"components": "component", "flows": "flow", "tech": "tech", "layers": "layer", "decisions": "decision"}
_FIELDS = {
    "component": ("kind", "calls", "data", "encrypted_at_rest", "pci_scope", "classification", "access_log_coverage"),
    "flow": ("path", "data"),
    "tech": (),
    "layer": ("paths", "may_import"),
    "decision": ("title", "status", "adr", "supersedes", "context"),
}
_OTHER_FIELDS = ("id", "title", "name", "type", "tech", "handles", "stores")
_OTHER_NAMES = {
    "depends_on": "calls",
    "encrypted": "encrypted_at_rest",
    "pci": "pci_scope",
    "imports": "may_import",
    "steps": "path",
}
_KINDS = {
    "client": "client",
    **dict.fromkeys(("auth", "authentication"), "auth"),
    **dict.fromkeys(("datastore", "data_store", "database", "db", "store", "storage"), "datastore"),
}
# Whole names without their spaces, since a `gift_card` or a `health_check` is neither kind.
_CARD = ("", "credit", "debit", "payment", "bank"), ("card",), ("", "s", "data", "number", "numbers", "details", "info")
_HEALTH = ("health", "medical", "patient", "clinical"), ("data", "record", "records", "info", "information", "history")
_DATA = {
    **dict.fromkeys((*map("".join, product(*_CARD)), "cardholder", "cardholderdata", "pan", "cvv", "cvc"), "card"),
    **dict.fromkeys(
        (*map("".join, product(*_HEALTH)), "health", "phi", "ephi", "protectedhealthinformation"), "health"
    ),
}
_TELLING_FIELDS = ("encrypted_at_rest", "pci_scope", "access_log_coverage", "may_import")
_DECISIONS = {
    **dict.fromkeys(("accepted", "approved"), "accepted"),
    **dict.fromkeys(("proposed", "pending", "draft", "open", ""), "pending"),
    **dict.fromkeys(("rejected", "superseded", "deprecated"), "rejected"),
}
_FLAGS = {**dict.fromkeys(("true", "yes", "on"), True), **dict.fromkeys(("false", "no", "off"), False)}


class DeclaredGraph:
    def __init__(self, claims: Claims) -> None:
        self.claims, self.plan, self.file = claims, claims.plan, claims.page.file
        self.readers: dict[str, Callable[[Item, Record], None]] = {
            "component": self._component,
            "flow": self._flow,
            "layer": self._layer,
            "decision": self._decision,
        }

    def read(self, block: Block) -> None:
        if not is_declaration_block(block):
            if _is_meant_as_graph(block):
                cause = "this block looks like the declared graph; mark it `yaml plangraph`, or `text` if it is not"
                self.plan.cannot_read(self.file, block.line, cause, block.text)
            return
        try:
            document = parse_yaml("\n".join(line.text for line in block.lines), self.file, block.line + 1)
        except PlangraphError as error:
            self.plan.cannot_read(self.file, error.line or block.line, error.cause, block.text)
            return
        value = value_of(document, self.file, self.plan)
        if value is None or (lists := expect_record(value, "the block", self.file, block.line, self.plan)) is None:
            return
        for key in lists:
            if (type := _TYPES.get(as_word(key))) is None:
                self._refuse(lists, key, f"the block has the key '{key}'; its keys are {', '.join(_TYPES)}")
                continue
            for record in records_under(lists, key, self.file, self.plan):
                self._entry(type, record)

    def _entry(self, type: str, record: Record) -> None:
        if (id := required_id(record, "id", f"a {type}", self.file, self.plan)) is None:
            return
        if self.claims.has(type, id):
            self._refuse(record, "id", f"the {type} {id} is declared twice, and only the first counts")
            return
        for key in record:
            if near := _near_miss(key, _FIELDS[type]):
                self._refuse(record, key, f"{id} has the field '{key}', which plangraph spells '{near}'")
        title = as_text(record.get("title") or record.get("name"))
        item = self.claims.add(type, id, title, "declaration", record.line, record)
        # A key that is nearly a known one has been refused above.
        refused = {key for key in record if _near_miss(key, _FIELDS[type])}
        known = KnownKeys({*_FIELDS[type], *_OTHER_FIELDS, *refused})
        self.plan.check_keys(item, known)
        if reader := self.readers.get(type):
            reader(item, record)

    def _component(self, item: Item, record: Record) -> None:
        classification = as_text(record.get("classification"))
        if "kind" not in record and as_word(record.get("type")) in _KINDS:
            self._refuse(record, "type", f"{item.id} has the field 'type', which plangraph spells 'kind'")
        item.facts.update(
            kind=self._kind(item, record),
            data=self._data(item, record),
            encrypted=self._flag(item, record, "encrypted_at_rest"),
            in_pci_scope=self._flag(item, record, "pci_scope"),
            classified=says_something(classification)
            and as_word(classification) not in ("unclassified", "false", "no"),
            coverage=self._percentage(item, record, "access_log_coverage"),
        )
        for called, line in self._names(item, record, "calls"):
            self._link(item.ref, "CALLS", Ref(called, "component"), line)
        for name, line in self._names(item, record, "tech"):
            self.claims.add_use("tech", name, "declaration", line, user=item.ref)

    def _flow(self, item: Item, record: Record) -> None:
        item.facts["data"] = self._data(item, record)
        steps = [(Ref(id, "component"), line) for id, line in self._names(item, record, "path")]
        for step, line in steps:
            self._link(item.ref, "PASSES", step, line)
        for (caller, _), (called, line) in pairwise(steps):
            self._link(caller, "CALLS", called, line)

    def _layer(self, item: Item, record: Record) -> None:
        item.facts["paths"] = [path for path, _ in self._names(item, record, "paths")]
        for other, line in self._names(item, record, "may_import"):
            self._link(item.ref, "MAY_IMPORT", Ref(other, "layer"), line)

    def _decision(self, item: Item, record: Record) -> None:
        item.status = as_text(record.get("status"))
        if (standing := _DECISIONS.get(as_word(item.status))) is None:
            self._refuse(record, "status", f"the status of {item.id} is not accepted, proposed or rejected")
        item.facts.update(standing=standing, slug=slug(item.id) or "decision", wording=wording(item.title or item.id))
        for key in "adr", "supersedes":
            if says_something(written := as_text(record.get(key))):
                item.facts[key] = next(iter(adr_ids(written)), written)

    def _names(self, item: Item, record: Record, key: str) -> Iterator[tuple[str, int]]:
        return ids_under(record, key, item.id, self.file, self.plan)

    def _data(self, item: Item, record: Record) -> list[str]:
        names = (name for key in ("data", "handles", "stores") for name, _ in self._names(item, record, key))
        words = [as_word(part) for name in names for part in name.split(",")]
        words += [key for key in record if key.replace("_", "") in _DATA and _FLAGS.get(as_word(record[key]))]
        return [_DATA.get(word.replace("_", ""), word) for word in words]

    def _kind(self, item: Item, record: Record) -> str:
        """Any kind is allowed, but a typo in one that the rules look for would hide a violation."""
        if isinstance(written := record.get("kind"), list | dict):
            self._refuse(record, "kind", f"the kind of {item.id} is not one word")
        elif near := _near_miss(as_word(written), _KINDS):
            self._refuse(record, "kind", f"{item.id} has the kind '{as_text(written)}'; did you mean '{_KINDS[near]}'?")
        return _KINDS.get(as_word(written), as_word(written))

    def _flag(self, item: Item, record: Record, key: str) -> bool | None:
        if (word := as_word(record.get(key))) and word not in _FLAGS:
            self._refuse(record, key, f"'{key}' of {item.id} is neither true nor false")
        return _FLAGS.get(word)

    def _percentage(self, item: Item, record: Record, key: str) -> float | None:
        if not (written := as_text(record.get(key))):
            return None
        match = re.fullmatch(r"(\d{1,3}(?:\.\d+)?) ?(%?)", written)
        # 0.97 could be a share or a percentage.
        if not match or (number := float(match[1])) > 100 or (0 < number <= 1 and not match[2]):
            self._refuse(record, key, f"'{key}' of {item.id} is not a percentage such as 97%")
            return None
        return int(number) if number.is_integer() else number

    def _link(self, source: Ref | ResourceRef, kind: str, target: Ref, line: int) -> None:
        self.plan.link(Link(source, kind, target, kind.lower(), self.file, line))

    def _refuse(self, record: Record, key: str, cause: str) -> None:
        self.plan.cannot_read(self.file, record.line_of(key), cause, to_json(record.get(key)))


def _is_meant_as_graph(block: Block) -> bool:
    if mistyped("".join(word for word in block.language if word not in DATA_LANGUAGES), ["plangraph"]):
        return True
    if block.kind != "code" or (block.language and block.language[0] not in DATA_LANGUAGES):
        return False
    try:
        lists = parse_yaml("\n".join(line.text for line in block.lines), "").value
    except PlangraphError:
        return False
    keys = [key for key in lists if as_word(key) in _TYPES] if isinstance(lists, Record) else []
    entries = (entry for key in keys for entry in as_list(lists[key]) if isinstance(entry, Record) and "id" in entry)
    # Other tools' files have `components` with ids too, so it takes a field that a rule would look at.
    return any(
        any(field in entry for field in _TELLING_FIELDS)
        or isinstance(entry.get("calls"), list | str)
        or isinstance(entry.get("path"), list)
        or ("data" in entry and as_word(entry.get("kind")) in _KINDS)
        for entry in entries
    )


def _near_miss(written: str, known: Collection[str]) -> str | None:
    if written in known or len(written) > 40:
        return None
    word = as_word(re.sub("(?<=[a-z])(?=[A-Z])", "_", written))
    if _OTHER_NAMES.get(word) in known:
        return _OTHER_NAMES[word]
    return closest(word, known, cutoff=0.85)
