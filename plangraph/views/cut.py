"""How much of a view Browser draws: about as much as can be read in a laptop's window."""

from textwrap import indent
from typing import NamedTuple

from plangraph.open_plan import OpenPlan
from plangraph.store.queries import Query
from plangraph.views import NO_LIMIT, Shown, column

_USUAL_ROOM, _MOST_LINKS = 16, 20
# A view that is only a little too large is drawn whole.
_EXTRA_NODES, _EXTRA_LINKS = 8, 10

# `links` has the place of each link's later end.
# The last step drops a finding or a file that is cut after one item or none.
_CUT = """\
CALL () {{
{view}
}}
WITH collect(node)[..{whole}] AS found, collect([{remark}])[..{whole}] AS remarks,
  count(node) AS total, count(CASE WHEN NOT {spare} THEN 1 END) AS wanted
WITH *, COLLECT {{
  UNWIND range(1, size(found) - 1) AS place
  WITH place, found[place] AS n, found[..place] AS earlier
  MATCH (n)-[:!ABOUT]-(m) WHERE m IN earlier
  RETURN place ORDER BY place
}} AS links
WITH *, CASE WHEN total <= {whole} AND size(links) <= {whole_links} THEN total
  ELSE reduce(least = {room}, most IN [wanted, links[{links}]] | CASE WHEN most < least THEN most ELSE least END)
END AS room
WITH found, remarks, total, coalesce(head(COLLECT {{
  UNWIND [room - 1, room - 2] AS place
  WITH place, found[place] AS n, found[room] AS next
  WHERE place > 0 AND (EXISTS {{ (n)-[:ABOUT]->(next) }} OR EXISTS {{ (n)<-[:CITES|WRITES]-(next) }})
  RETURN place ORDER BY place
}}), room) AS room
WITH found[..room] AS shown, remarks[..room] AS remarks, total - room AS more"""


class Cut(NamedTuple):
    shown: list[Shown]
    left_out: int


def cut_query(view: Query) -> str:
    """The start of a query. It ends with the nodes to draw as `shown`, and the number of the others as `more`."""
    room = int(view.fields.get("room", _USUAL_ROOM))
    return _CUT.format(
        view=indent(view.text.strip(), "  "),
        remark=column(view, "remark", "null"),
        spare=column(view, "spare", "false"),
        room=room,
        links=_MOST_LINKS,
        whole=room + _EXTRA_NODES,
        whole_links=_MOST_LINKS + _EXTRA_LINKS,
    )


def cut_view(plan: OpenPlan, view: Query) -> Cut:
    text = cut_query(view) + "\nRETURN [n IN shown | [n.key, n:Finding]] AS nodes, remarks, more"
    parameters = plan.parameters | view.defaults | {"limit": NO_LIMIT}
    [row] = plan.store.reading(lambda transaction: transaction.run_text(text, parameters))
    pairs = zip(row["nodes"], row["remarks"], strict=True)
    return Cut([Shown(key, is_finding, remark) for (key, is_finding), [remark] in pairs], row["more"])
