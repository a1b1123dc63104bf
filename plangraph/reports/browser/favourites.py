"""A view as a query that stands alone in Browser, and adds the notes that its picture needs."""

import json
import re
from collections.abc import Mapping
from typing import Any

from plangraph.store.queries import Query
from plangraph.views import NO_LIMIT, OVERVIEW, column
from plangraph.views.cut import cut_query
from plangraph.views.notes import EMPTY, NO_MATCH, REMARK, STALE, SUMMARY

_COMMENT = re.compile(r"^\s*//.*\n", re.MULTILINE)
_PARAMETER = re.compile(r"\$(\w+)")
_NOT_PLAIN = re.compile(r"[^\w .:/#-]")

# Browser draws only stored nodes, and a view must not write. So it chooses among the notices that a check has stored.
# An import takes the caption from each item that it changes, so the notice stands alone, not among blank discs.
_FRAME = """\
// {title}
{cut}
MATCH (plan:Plangraph {{plan: $plan, key: 'plan'}})
OPTIONAL MATCH (revision:Plangraph {{plan: $plan, key: 'revision:' + plan.revision}})
WITH *, coalesce(plan.checked_revision = plan.revision AND revision.fully_checked, false) AS is_checked
WITH more, is_checked,
  CASE WHEN is_checked OR all(n IN shown WHERE n._label IS NOT NULL) THEN shown ELSE [] END AS shown
WITH shown, shown + COLLECT {{
  MATCH (notice:_Notice) WHERE toString(notice.plan) = $plan AND CASE
    WHEN NOT is_checked THEN notice.key = $stale
    WHEN shown = [] THEN notice.key = $empty
    ELSE notice._fewest <= more <= notice._most
  END
  RETURN notice ORDER BY notice._most - notice._fewest LIMIT 1
}} + COLLECT {{
  UNWIND shown AS n
  MATCH (n)-[:FOLLOWS]->(step:Barrier)-[:FOLLOWS]->(earlier) WHERE earlier IN shown{unless_crowded}
  RETURN DISTINCT step LIMIT 16
}}{notes} AS nodes
"""
# Browser starts the discs on a circle, in the order of the rows. Fewer arrows pass under a disc if each is followed by
# a neighbour: the one with which it shares the most neighbours, and then the one with the fewest links.
_ORDER = """\
WITH *, COLLECT { UNWIND nodes AS n MATCH (n)--(m) WHERE m IN nodes RETURN DISTINCT [n, m] } AS links
WITH *, [n IN shown WHERE n IN [link IN links | link[0]]] AS linked
UNWIND reduce(walk = linked + [n IN nodes WHERE NOT n IN linked], step IN range(1, size(nodes)) |
walk[..step] + COLLECT {
  UNWIND range(step, size(walk) - 1) AS place
  WITH place, walk[place] AS n, walk[step - 1] AS last
  WITH *, [link IN links WHERE link[0] = n AND [last, n] IN links | link[1]] AS beside
  RETURN n ORDER BY beside = [], size([m IN beside WHERE [last, m] IN links]) DESC, size(beside), place
}) AS node
RETURN DISTINCT node"""
_TOTALS = """ + COLLECT {
  MATCH (summary:Plangraph {plan: $plan, key: $summary}) WHERE shown <> [] OR is_checked
  UNWIND [summary] + [(summary)-[:_SHOWS]->(total) WHERE more > 0 | total] AS note
  RETURN note
}"""
_REMARKS = """ + COLLECT {
  UNWIND shown AS n
  MATCH (n)<-[:_SHOWS]-(remark:_Remark) WHERE remark.key STARTS WITH $remarks
  RETURN DISTINCT remark
}"""


def title_of(view: Query) -> str:
    return view.description.partition("\n")[0].removesuffix(".")


def favourite(view: Query, parameters: Mapping[str, Any], subject: str | None = None) -> str:
    """Its parameters are inlined, since Browser does not save them. The first line names it."""
    text = _FRAME.format(
        title=title_of(view) + (f": {_literal(subject)}" if subject else ""),
        cut=_COMMENT.sub("", cut_query(view)),
        unless_crowded=" AND more = 0" * (view.name == OVERVIEW),
        notes=_TOTALS * (view.name == OVERVIEW) + _REMARKS * bool(column(view, "remark")),
    )
    values = {**view.defaults, **parameters, "limit": NO_LIMIT}
    empty = NO_MATCH if parameters.get("finding") else EMPTY + view.name
    values |= {"stale": STALE, "empty": empty, "summary": SUMMARY, "remarks": f"{REMARK}{view.name}:"}
    return _PARAMETER.sub(lambda match: _literal(values[match[1]]), text + _ORDER)


def _literal(value: str | int | None) -> str:
    if not isinstance(value, str):
        return json.dumps(value)
    return "'" + _NOT_PLAIN.sub(lambda match: _escaped(match[0]), value) + "'"


def _escaped(sign: str) -> str:
    # Neo4j reads a \u escape before it looks for the end of a string, so a quote must not be written as one.
    if sign in "\\'\"":
        return "\\" + sign
    return sign if sign.isprintable() or ord(sign) > 0xFFFF else f"\\u{ord(sign):04x}"
