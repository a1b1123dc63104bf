"""Which issues `bd ready` would offer once nothing blocks them, and in which order."""

from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from plangraph.files.values import as_text, as_word
from plangraph.model.plan import CONTAINS, Availability, Plan, Readiness

_NOT_WORK = ("gate", "merge_request", "molecule", "rig", "agent", "role", "message")
# bd takes any word as a status. One that is not here parks the issue.
_BY_STATUS: dict[str, Availability] = {
    "open": "available",
    "blocked": "blocked",
    **dict.fromkeys(("in_progress", "hooked", "review", "in_review"), "started"),
}
_USUAL_PRIORITY = 2.0
_UNDATED = datetime.max.replace(tzinfo=UTC).timestamp()


def note_readiness(plan: Plan) -> None:
    deferred = {item.id: _time(item.record.get("defer_until")) for item in reversed(plan.items)}
    not_before = dict(deferred)
    for link in plan.links if any(deferred.values()) else ():
        if link.kind == CONTAINS and link.target.id in deferred:
            not_before[link.target.id] = max(not_before[link.target.id], deferred.get(link.source.id, 0.0))
    for item in plan.items:
        if item.state == "open":
            field = item.record.get
            rank = _priority(as_text(field("priority"))), _time(field("created_at")) or _UNDATED
            flags = field("pinned"), field("ephemeral"), field("is_template")
            is_flagged = True in flags or "true" in flags
            availability = _availability(item.type, item.status, is_flagged, bool(deferred[item.id]))
            # `owner` is whoever filed the issue.
            item.readiness = Readiness(availability, not_before[item.id], rank, assignee=as_text(field("assignee")))


@lru_cache
def _availability(type: str, status: str, is_flagged: bool, has_date: bool) -> Availability:
    if is_flagged or as_word(type) in _NOT_WORK:
        return "not-work"
    status = as_word(status)
    return "available" if status == "deferred" and has_date else _BY_STATUS.get(status, "parked")


@lru_cache
def _priority(text: str) -> float:
    digits = text.lower().removeprefix("p")
    return float(digits) if digits.isdecimal() and len(digits) < 10 else _USUAL_PRIORITY


def _time(value: Any) -> float:
    """Seconds since 1970, or 0 for what is not a time."""
    if not value:
        return 0.0
    try:
        time = datetime.fromisoformat(as_text(value))
    except ValueError:
        return 0.0
    return max((time if time.tzinfo else time.replace(tzinfo=UTC)).timestamp(), 0.0)
