"""The views, which choose the nodes that `graph` and `browse` draw."""

from typing import Any, NamedTuple

from plangraph.open_plan import OpenPlan
from plangraph.registry import Format
from plangraph.store import queries
from plangraph.store.queries import Query

OVERVIEW, SURROUNDINGS = "overview", "surroundings"
NO_LIMIT = 2**31 - 1


class Shown(NamedTuple):
    key: str
    is_finding: bool
    remark: str | None
    is_spare: bool = False


def views(format: Format | None = None) -> dict[str, Query]:
    """The overview comes first. A format's own view replaces the common one of the same name."""
    own = queries.in_folder(f"{format.name}/views") if format else []
    common = sorted(queries.in_folder("common/views"), key=lambda query: query.name != OVERVIEW)
    return {query.name: query for query in (*common, *own)}


def when_empty(view: Query) -> str:
    return view.fields.get("empty", "Nothing to show")


def column(view: Query, name: str, otherwise: str = "") -> str:
    """Beside each `node`, a view may return a `remark` to draw with it, and `spare` for those that a cut leaves out."""
    return name if f" AS {name}" in view.text else otherwise


def run_view(plan: OpenPlan, view: Query, **given: Any) -> list[Shown]:
    """All that the view would show without its limit, the most important first."""
    plan.derive(view.needs)
    remark, spare = column(view, "remark", "null"), column(view, "spare", "false")
    columns = f"node.key AS key, node:Finding AS is_finding, {remark} AS remark, {spare} AS is_spare"
    text = f"CALL () {{\n{view.text}}}\nRETURN {columns}"
    parameters = plan.parameters | view.defaults | given | {"limit": NO_LIMIT}
    return [Shown(**row) for row in plan.store.reading(lambda transaction: transaction.run_text(text, parameters))]
