"""Writing what Browser needs into the graph. Every label, link and property that this adds starts with `_`."""

from dataclasses import asdict
from typing import Any

from plangraph.open_plan import OpenPlan
from plangraph.store.bulk import write_in_batches
from plangraph.store.connection import Row
from plangraph.views import OVERVIEW, looks, notes, views, when_empty
from plangraph.views.cut import cut_view


def update_display(plan: OpenPlan) -> None:
    """The plan has to be checked. From now on it counts as browsed, and each check calls this again."""
    saved = views(plan.format)
    plan.derive(step for view in saved.values() for step in view.needs)
    rows = plan.ask("common/display/nodes")
    write_in_batches(plan.store, "common/display/set_looks", list(filter(None, map(_changed_look, rows))))

    wanted, left_out = [], []
    for name, view in saved.items():
        shown, more = cut_view(plan, view)
        left_out.append(more)
        wanted += notes.remarks(name, shown)
        if name == OVERVIEW:
            wanted += notes.totals(plan.name, [row["node"] for row in rows], {node.key for node in shown})
    wanted += notes.notices({name: when_empty(view) for name, view in saved.items()}, left_out, len(rows))
    plan.store.write("common/display/set_notes", plan=plan.stored.name, rows=[*map(asdict, wanted)])


def _changed_look(row: Row) -> dict[str, Any] | None:
    look = looks.look_of(row["node"], row["labels"], row["fault"])
    labels = looks.LABELS.intersection(row["labels"])
    if labels == set(look.labels) and look.properties.items() <= row["node"].items():
        return None
    return {"element": row["element"], "surplus": [*labels.difference(look.labels)], **look._asdict()}
