"""What blocks an item, what waits on it, and in which order the work can be done."""

from itertools import groupby
from operator import itemgetter
from typing import Any

from plangraph.files.values import as_text
from plangraph.model.answers import ChainLink, Impact, ItemInfo, Order, Unordered, Waiter, Why, Work
from plangraph.model.errors import PlangraphError
from plangraph.model.near_ids import id_hint
from plangraph.model.results import Notice
from plangraph.open_plan import OpenPlan
from plangraph.store.connection import Row


def why_in(plan: OpenPlan, item: str) -> Why:
    key, info = find_item(plan, item)
    [row] = plan.ask("common/questions/why", item=key)
    chain = tuple(ChainLink(**step) for step in row["chain"])
    loop = tuple(step.id for step in chain[len(chain) - row["loop"] :])
    also = tuple(ItemInfo(**other) for other in row["also"])
    # The chain ends at the item where it entered the loop, so list the loop from there.
    loop = loop[-1:] + loop[:-1]
    return Why(info, row["cause"], chain, loop, row["near_id"], also, row["left_out"], **answer_fields(plan))


def impact_in(plan: OpenPlan, item: str) -> Impact:
    key, info = find_item(plan, item)
    waiters = tuple(Waiter(**row) for row in plan.ask("common/questions/impact", item=key))
    return Impact(info, waiters, **answer_fields(plan))


def order_in(plan: OpenPlan) -> Order:
    path, hours = critical_path_in(plan)
    waves = tuple(
        tuple(map(_work, rows)) for _, rows in groupby(plan.ask("common/questions/order"), itemgetter("wave"))
    )
    # Finding the causes needs a search for loops, so skip it when everything can be ordered.
    unordered = plan.ask("common/questions/unordered") if plan.derived["unordered"] or plan.derived["parked"] else []
    fields = answer_fields(plan)
    fields["notices"] += other_scopes(plan)
    return Order(waves, path, hours, tuple(Unordered(**row) for row in unordered), **fields)


def critical_path_in(plan: OpenPlan) -> tuple[tuple[Work, ...], float | None]:
    """The path and its hours."""
    path = tuple(Work(**row) for row in plan.ask("common/questions/critical-path"))
    estimates = [work.hours for work in path if work.hours is not None]
    return path, round(sum(estimates), 6) if estimates else None


def unblocks_in(plan: OpenPlan, rows: list[Row]) -> dict[str, int | None]:
    """How many open items wait on each row's item, by its key. In a long list, the later ones may not be counted."""
    keys = [row["key"] for row in rows]
    return dict(plan.ask("common/questions/parts/unblocks", keys=keys)[0]["counts"]) if keys else {}


def other_scopes(plan: OpenPlan) -> tuple[Notice, ...]:
    if not (elsewhere := plan.derived["elsewhere"]):
        return ()
    message = f"This leaves out open items in other tags than {plan.stored.facts['current_scope']} ({elsewhere:,})."
    return (Notice("left-out", message),)


def find_item(plan: OpenPlan, id: str) -> tuple[str, ItemInfo]:
    """The key and the details of the item with this id, or of the id that links name and the plan lacks."""
    rows = plan.ask("common/questions/parts/item", item=as_text(id))
    if not rows and (scope := plan.stored.facts.get("current_scope")):
        rows = plan.ask("common/questions/parts/item", item=f"{scope}:{as_text(id)}")
    if len(rows) > 1:
        choices = ", ".join(f"{row['scope']}/{row['item']['id']}" if row["scope"] else row["key"] for row in rows)
        raise PlangraphError(f"several items have the id '{id}'; name one: {choices}")
    if not rows:
        hint = id_hint(as_text(id), [row["id"] for row in plan.ask("common/questions/parts/ids")])
        raise PlangraphError(f"the plan {plan.name} has no item '{id}'{hint}")
    return rows[0]["key"], ItemInfo(**rows[0]["item"])


def answer_fields(plan: OpenPlan) -> dict[str, Any]:
    """The fields that every `Answer` has. Call it once the question has been asked."""
    plan.derive(["census"])
    counts = {
        "unreadable": "records or links that could not be read",
        "open_copies": "open items that repeat an earlier id",
    }
    notices = tuple(
        Notice("left-out", f"This leaves out {what} ({plan.derived[count]:,}); `plangraph check` lists them.")
        for count, what in counts.items()
        if plan.derived.get(count)
    )
    notices += tuple(Notice("caveat", sentence) for sentence in plan.stored.facts.get("caveats", ()))
    return {"plan": plan.name, "root": plan.stored.root, "notices": (*notices, *plan.take_notices())}


def _work(row: Row) -> Work:
    return Work(**{column: value for column, value in row.items() if column != "wave"})
