"""What a plan's node remembers of the work already done on it, so that the next command can skip that work.

A memo counts only if nobody but plangraph has written to the database since. Neo4j numbers its transactions, and the
store's node counts plangraph's own, so the difference between the two grows with every other write.
"""

import json
import re
from base64 import b64decode
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any

from plangraph.model.installation import fingerprint
from plangraph.store.connection import Row, Store, Transaction

_TRIES = 3
# A bookmark is PackStream: each database's id as 16 bytes, then the number of its last transaction.
_LAST_TRANSACTION = re.compile(rb"\xcc\x10(.{16})(?:([\0-\x7f])|\xc9(..)|\xca(.{4})|\xcb(.{8}))", re.DOTALL)
_SYSTEM_DATABASE = bytes(15) + b"\1"


@dataclass(frozen=True)
class Memo:
    stamp: str | None = None
    """The other writes so far, and the installation. None if that cannot be told, and then nothing is remembered."""
    imported: str | None = None
    """While the graph is as an import left it: a digest of what that import put on the plan's node."""
    reading: str | None = None
    """The token of the reading of the files that the graph stands for."""
    edited: list[str] | None = None
    """The element ids of the nodes that the import rewrote. None unless all levels were right before it."""
    parameters: str | None = None
    """A digest of those that the steps were given."""
    steps: dict[str, Row] = field(default_factory=dict)
    """Those that have run, each with what it returned."""
    given: dict[str, str] = field(default_factory=dict)
    """For each of them, a digest of what its question gave it, such as an item."""
    findings: str | None = None
    """A digest of the check that was last stored."""
    configuration: str | None = None
    """A digest of the project's settings, rules and baseline, as they were for the stored findings."""

    def as_json(self) -> str | None:
        return self.stamp and json.dumps(vars(self), separators=(",", ":"))

    def save(self, transaction: Transaction, plan: str, **properties: Any) -> None:
        transaction.run("store/update_plan", plan=plan, properties={**properties, "_memo": self.as_json()})


def recall(store: Store, stored: str | None) -> Memo:
    """The stored memo if it still counts, else an empty one. The caller holds the plan's lock."""
    stamp, now = _stamp(store)
    try:
        memo = Memo(**json.loads(stored or "{}"))
    except (ValueError, TypeError):  # written by hand, or by another release
        memo = Memo()
    if stamp is None or memo.stamp != stamp:
        # What the findings were made with stays true. It saves no work, since the next import clears it.
        return Memo(stamp, configuration=memo.configuration)
    has_expired = any(row["expires"] <= now for row in memo.steps.values() if row.get("expires"))
    return Memo(stamp, memo.imported, memo.reading) if has_expired else memo


def digest(value: Any) -> str:
    return sha256(json.dumps(value, default=repr).encode()).hexdigest()[:32]


def _stamp(store: Store) -> tuple[str | None, float]:
    """Also gives the server's time."""
    for _ in range(_TRIES):
        before = _last_transaction(store)
        rows = store.read("store/version")
        # With no commit in between, the count that was read belongs to that very transaction.
        if rows and before and before == _last_transaction(store):
            database, number = before
            return f"{database.hex()} {number - rows[0]['writes']} {fingerprint()}", rows[0]["now"]
    return None, 0


def _last_transaction(store: Store) -> tuple[bytes, int] | None:
    """Only a bookmark tells it, since Community leaves it out of `SHOW DATABASES`. None for one of another form."""
    packed = b"".join(b64decode(mark[3:]) for mark in store.bookmarks if mark.startswith("FB:"))
    found = [(id, int.from_bytes(b"".join(number))) for id, *number in _LAST_TRANSACTION.findall(packed)]
    ours = [entry for entry in found if entry[0] != _SYSTEM_DATABASE]
    return ours[0] if len(ours) == 1 else None
