"""The labels and properties by which Browser draws a node. It styles by label alone, and lists properties by name."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from plangraph.model.wording import location
from plangraph.views.captions import DISC, WIDE_DISC, Disc, caption, fits_a_line, short_id

Node = Mapping[str, Any]

STANDING_LABELS = {
    "done": "_Done",
    "in_progress": "_InProgress",
    "ready": "_Ready",
    "waiting": "_Waiting",
    "stuck": "_Stuck",
    "parked": "_Parked",
    "dropped": "_Dropped",
    "not_work": "_NotWork",
}
LABELS = frozenset([*STANDING_LABELS.values(), "_Parent", "_Critical", "_Faulty", "_Closed", "_Captioned"])
# The standings that hold work up are spelled out, so that nobody has to look up a colour to see why.
_NAMED = ("stuck", "parked", "dropped", "not_work")


class Look(NamedTuple):
    labels: list[str]
    properties: dict[str, Any]


def look_of(node: Node, labels: list[str], fault: str | None) -> Look:
    """`fault` is a word or two on what is wrong with a requirement."""
    if "Item" in labels:
        return _item(node)
    if "Finding" in labels:
        return _finding(node)
    if "Missing" in labels:
        kind = "missing" if node["reason"] == "unknown" else node["reason"]
        return Look(["_Captioned"], {"_label": caption(short_id(node["id"], 2), f"({kind})")})
    id = short_id(node["id"], 1 if node["title"] else 3)
    text = caption(id, fault and f"({fault})", node["title"])
    return Look(["_Faulty" if fault else "_Captioned"], {"_label": text, "_1_title": node["title"] or node["id"]})


def _item(node: Node) -> Look:
    id, title, standing = node["id"], node["title"], node["_stage"]
    marks = {"_Parent": node["_work_below"] is not None, "_Critical": node["_critical"] is not None}
    progress = f"{node['_done_below']}/{node['_work_below']} done" if node["_work_below"] else None
    disc = WIDE_DISC if marks["_Parent"] else DISC
    word = f"({standing.replace('_', ' ')})" if standing in _NAMED else None
    if standing == "waiting" and node["_left_out"] == "other-status":
        word = "(not offered)"
    heading = _heading(short_id(id, 1 if title else 2, disc), progress, word, disc)
    return Look(
        [STANDING_LABELS[standing], *(label for label, applies in marks.items() if applies)],
        {
            "_label": caption(*heading, title, disc=disc),
            "_1_title": f"{id}: {title}" if title else id,
            "_2_place": location(node["file"], node["line"]) or None,
            "_3_standing": standing.replace("_", " "),
        },
    )


def _heading(id: str, progress: str | None, standing: str | None, disc: Disc) -> list[str]:
    """In as few lines as it fits, which leaves more for the title."""
    facts = " ".join(filter(None, [progress, standing]))
    together = f"{id}{':' * bool(progress)} {facts}"
    return [together] if fits_a_line(together, disc) else [id, facts]


def _finding(node: Node) -> Look:
    is_open = node["status"] == "open"
    return Look(
        ["_Captioned" if is_open else "_Closed"],
        {
            "_label": caption(node["severity" if is_open else "status"] + ":", node["rule"].replace("-", " ")),
            "_1_message": node["message"],
            "_2_place": location(node["file"], node["line"]) or None,
            "_3_recommendation": node["recommendation"],
        },
    )
