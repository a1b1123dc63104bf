"""A drawing as Mermaid, DOT or JSON. An arrow points as its link does: from the waiter, and from the parent."""

import json
import re
from collections import defaultdict
from dataclasses import asdict, dataclass, field

from plangraph.model.answers import Answer, Standing
from plangraph.model.wording import counted
from plangraph.reports import SCHEMA
from plangraph.reports.colours import COLOURS, INK, RED, WHITE
from plangraph.reports.style import shortened
from plangraph.terminal import printable

_LONGEST_LINE = 48
# Fill, border and text. All three are set, so that a page's dark theme cannot hide the words.
_LOOKS = {name: (*colours, INK) for name, colours in COLOURS.items()} | {
    "open": ("#ddf4ff", "#0969da", INK),
    "missing": (WHITE, RED, RED),
    "error": ("#ffebe9", RED, INK),
    "warning": ("#fff8c5", "#9a6700", INK),
    "summary": (INK, "#d8dee4", WHITE),
}
_UNSAID = ("open", "resource", "waiting", "error", "warning")
_MERMAID_SIGNS = re.compile(r"[^\w .,/()'+?!-]|\b_|_\b|^[-+]|(?<=\d)[.)](?= )|(?<=www)\.")


@dataclass(frozen=True)
class Box:
    id: str
    title: str
    state: str
    severity: str | None
    standing: str | None = None
    done: int | None = None
    work: int | None = None
    """For a parent: the work items below it, of which `done` are finished."""
    remark: str | None = None

    @property
    def look(self) -> str:
        if self.severity and self.state in ("open", "done", "resource"):
            return self.severity
        return self.standing or self.state

    @property
    def lines(self) -> list[str]:
        word = self.look if self.state == "open" else self.state
        heading = _short(self.id) + ("" if word in _UNSAID else f" ({_words(word)})")
        progress = f"{self.done:,}/{self.work:,} done" if self.work else ""
        return list(filter(None, [heading, _short(self.title), progress, _short(self.remark or "")]))


@dataclass(frozen=True)
class Arrow:
    source: int
    target: int
    type: str
    in_cycle: bool


@dataclass(frozen=True)
class Drawing(Answer):
    nodes: list[Box]
    links: list[Arrow]
    whole: bool
    """False when it was cut to a size that a page can show."""
    left_out: dict[str, int] = field(default_factory=dict)
    """How many `nodes` and `links` were cut."""
    work: dict[Standing, int] | None = None
    """The whole plan's work by standing, for an overview that was cut."""
    notes: list[str] = field(default_factory=list)
    """What no box shows, such as a finding about the whole plan, or why there are no boxes."""

    def as_mermaid(self) -> str:
        lines = ["flowchart RL"]
        if self._summary:
            lines.append(f'summary["{"<br>".join(map(_mermaid_text, self._summary))}"]:::summary')
        for number, box in enumerate(self.nodes):
            lines.append(f'n{number}["{"<br>".join(map(_mermaid_text, box.lines))}"]:::{box.look}')
        for arrow in self.links:
            line = "-->" if arrow.type == "depends_on" else f'-.->|"{_mermaid_text(_short(arrow.type))}"|'
            lines.append(f"n{arrow.source} {line} n{arrow.target}")
        if in_cycles := [str(number) for number, arrow in enumerate(self.links) if arrow.in_cycle]:
            lines.append(f"linkStyle {','.join(in_cycles)} stroke:{RED},stroke-width:3px")
        # Mermaid draws the last group at the top. Its unseen links count towards the 500 that it allows.
        columns = 4 if len(self.nodes) <= 100 else 1
        for standing, numbers in reversed(self._groups.items()):
            rows = (numbers[start : start + columns] for start in range(0, len(numbers), columns))
            lines += [f'subgraph all_{standing} ["{_words(standing)}"]', "  direction LR"]
            lines += [*("  " + " ~~~ ".join(f"n{number}" for number in row) for row in rows), "end"]
        if self.work:
            lines += ['subgraph whole ["the whole plan"]', "  summary", "end"]
        for look in sorted({box.look for box in self.nodes}) + ["summary"] * bool(self._summary):
            lines.append("classDef {} fill:{},stroke:{},color:{}".format(look, *_LOOKS[look]))
        return "\n  ".join(lines)

    def as_dot(self) -> str:
        lines = ["rankdir=RL", 'node [shape=box, style="rounded,filled", fontname=Helvetica]']
        lines.append("edge [fontname=Helvetica, fontsize=10]")
        for number, box in enumerate(self.nodes):
            lines.append(_dot_box(f"n{number}", box.lines, box.look))
        if self._summary:
            lines.append(_dot_box("summary", self._summary, "summary"))
        for standing, numbers in self._groups.items():
            members = "; ".join(f"n{number}" for number in numbers)
            lines.append(f'subgraph cluster_{standing} {{ label="{_words(standing)}"; fontname=Helvetica; {members} }}')
        for arrow in self.links:
            look = f' [color="{RED}", penwidth=2.5]' if arrow.in_cycle else ""
            if arrow.type != "depends_on":
                look = f" [style=dotted, label={_dot_text(_short(arrow.type))}]"
            lines.append(f"n{arrow.source} -> n{arrow.target}{look}")
        return "\n  ".join(["digraph plan {", *lines]) + "\n}"

    def as_json(self) -> str:
        nodes, links = [*map(asdict, self.nodes)], [*map(asdict, self.links)]
        cut = {"whole": self.whole, "left_out": self.left_out, "work": self.work, "notes": self.notes}
        return json.dumps({"schema": SCHEMA, "plan": self.plan, "nodes": nodes, "links": links, **cut})

    @property
    def _summary(self) -> list[str]:
        """The lines of the black box, if the drawing needs one."""
        lines = []
        if work := self.work:
            lines.append(f"{work['done']:,} of {sum(work.values()) - work['dropped']:,} done")
            lines.append(", ".join(f"{n:,} {_words(name)}" for name, n in work.items() if n and name != "done"))
        lines += self.notes
        lines += [f"{counted(n, 'more ' + kind[:-1])} not drawn" for kind, n in self.left_out.items() if n]
        return list(filter(None, lines))

    @property
    def _groups(self) -> dict[str, list[int]]:
        """In an overview that was cut, the items without an arrow stand together by their standing."""
        linked = {end for arrow in self.links for end in (arrow.source, arrow.target)}
        groups = defaultdict(list)
        for number, box in enumerate(self.nodes):
            if self.work and box.standing and number not in linked:
                groups[box.standing].append(number)
        return groups


def _words(standing: str) -> str:
    return standing.replace("_", " ")


def _short(text: str) -> str:
    return shortened(printable(" ".join(text.split())), _LONGEST_LINE)


def _mermaid_text(text: str) -> str:
    """A label may hold HTML, Markdown and Mermaid's own directives, so all but plain signs become codes."""
    text = text.replace("$$", "$\u200b$")  # even as codes, these two would start a formula
    return _MERMAID_SIGNS.sub(lambda match: f"#{ord(match[0])};", text) or " "


def _dot_box(name: str, lines: list[str], look: str) -> str:
    return '{} [label={}, fillcolor="{}", color="{}", fontcolor="{}"]'.format(name, _dot_text(*lines), *_LOOKS[look])


def _dot_text(*lines: str) -> str:
    escaped = (line.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") for line in lines)
    return '"' + "\\n".join(escaped) + '"'
