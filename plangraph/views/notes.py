"""The nodes that exist only to be read in Browser: the plan's totals, notices, and a view's remarks."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any

from plangraph.model.wording import counted
from plangraph.views import Shown
from plangraph.views.captions import WIDE_DISC, caption, short_id
from plangraph.views.looks import STANDING_LABELS, Node

# The keys of notes, or how they start.
SUMMARY, STALE, EMPTY, NO_MATCH, REMARK = "_summary", "_stale", "_empty:", "_no_match", "_remark:"
_NODES_PER_PAGE, _MOST_PAGES, _MOST_PARTS = 15, 20, 8


@dataclass
class Note:
    key: str
    labels: list[str]
    properties: dict[str, Any]
    shows: list[str] = field(default_factory=list)
    """The keys of the nodes that a double-click on it brings in."""


def totals(plan: str, nodes: Sequence[Node], in_overview: Collection[str]) -> list[Note]:
    """The plan's progress, and around it a count for each standing, severity and part."""
    work = [node for node in nodes if node["_is_work"]]
    others = [node for node in nodes if node["_stage"] and not node["_is_work"] and not node["_elsewhere"]]
    parents = [node for node in others if node["_work_below"] is not None and node["_stage"] != "not_work"]
    tallies: list[tuple[str, list[str], Sequence[str], list[Node]]] = []
    for standing, label in STANDING_LABELS.items():
        members = others if standing == "not_work" else work
        own, above = ([node for node in group if node["_stage"] == standing] for group in (members, parents))
        tallies.append((label, ["_Total", label], _count(standing, len(own), len(above)), own + above))
    for severity in "error", "warning":
        found = [node for node in nodes if node["rule"] and (node["severity"], node["status"]) == (severity, "open")]
        label = f"_{severity.title()}s"
        tallies.append((label, ["_Total", label], [counted(len(found), severity)], found))
    for name, members in _parts(work).items():
        tallies.append(
            (f"_part:{name}", ["_Part"], (short_id(name, 3), "{:,}/{:,} done".format(*_progress(members))), members)
        )
    progress = "{:,} of {:,} done".format(*_progress(work))
    text = caption(short_id(plan, 2, WIDE_DISC), progress, "not counting parents" * bool(parents), disc=WIDE_DISC)
    summary = Note(SUMMARY, ["_Summary"], {"_label": text})
    notes = [summary]
    for key, labels, words, members in tallies:
        if members:
            pages = list(_pages(key, labels, words, [n["key"] for n in members if n["key"] not in in_overview]))
            summary.shows.append(pages[0].key)
            notes += pages
    return notes


def _count(standing: str, work: int, parents: int) -> Sequence[str]:
    """Parents have their colour too, so they are named. They are not added in, as their work is in their children."""
    if standing == "not_work":
        return [counted(work, "record"), "(not work)"]
    word, above = standing.replace("_", " "), counted(parents, "parent")
    return (f"{work:,} {word}", f"+ {above}" * bool(parents)) if work else (above, word)


def _progress(work: Sequence[Node]) -> tuple[int, int]:
    standings = Counter(node["_stage"] for node in work)
    return standings["done"], len(work) - standings["dropped"]


def _parts(work: Sequence[Node]) -> dict[str, list[Node]]:
    """The work in each file, under the part of its path that differs. Only if the plan has a few long files."""
    by_path = defaultdict(list)
    for node in work:
        by_path[PurePath(node["file"] or "").parts].append(node)
    if not 1 < len(by_path) <= min(_MOST_PARTS, len(work) / 3):
        return {}
    shared = set.intersection(*map(set, by_path))
    return {"/".join([part for part in path if part not in shared] or path): nodes for path, nodes in by_path.items()}


def _pages(key: str, labels: list[str], words: Sequence[str], hidden: list[str]) -> Iterator[Note]:
    """Each page leads to some of the nodes that the overview leaves out, and to the next page."""
    starts = range(0, len(hidden) or 1, _NODES_PER_PAGE)[:_MOST_PAGES]
    for start in starts:
        text = caption(f"{len(hidden) - start:,}", "more") if start else caption(*words)
        following = [f"{key}:{start + _NODES_PER_PAGE}"] if start != starts[-1] else []
        yield Note(f"{key}:{start}", labels, {"_label": text}, hidden[start : start + _NODES_PER_PAGE] + following)


def notices(empty: Mapping[str, str], left_out: Iterable[int], nodes: int) -> list[Note]:
    """What a picture may have to say: that it is stale, empty or cut.

    `left_out` are the cuts that are known. For a view with other parameters, there are round numbers up to `nodes`.
    """
    ranges = [
        (n, n + unit - 1) for unit in (10**e for e in range(7)) for n in range(unit, 10 * unit, unit) if n <= nodes
    ]
    notes = [
        Note(STALE, ["_Notice"], {"_label": caption("Out of date:", "run plangraph check")}),
        Note(NO_MATCH, ["_Notice"], {"_label": caption("No open finding matches")}),
    ]
    notes += [Note(EMPTY + view, ["_Notice"], {"_label": caption(text)}) for view, text in empty.items()]
    for fewest, most in sorted({*ranges, *((count, count) for count in left_out if count > 0)}):
        text = caption(f"{fewest:,}{'+' * (most > fewest)} more", "not shown")
        notes.append(Note(f"_cut:{fewest}:{most}", ["_Notice"], {"_label": text, "_fewest": fewest, "_most": most}))
    return notes


def remarks(view: str, shown: Iterable[Shown]) -> list[Note]:
    """Nodes with the same remark share its disc."""
    about = defaultdict(list)
    for node in shown:
        if node.remark:
            about[node.remark].append(node.key)
    return [
        Note(
            f"{REMARK}{view}:{keys[0]}",
            ["_Remark"],
            {"_label": caption(text, disc=WIDE_DISC), "_1_message": text},
            keys,
        )
        for text, keys in about.items()
    ]
