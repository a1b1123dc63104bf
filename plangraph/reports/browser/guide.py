"""The guide in Browser's sidebar: a box for an item's id, a button for each view, and the legend."""

import html
from collections.abc import Mapping

from plangraph.reports.browser.favourites import favourite, title_of
from plangraph.reports.browser.style import style_sheet
from plangraph.store.queries import Query

_ID_GOES_HERE = "id-goes-here"
_LEGEND = {
    "_Done": ("done", "finished"),
    "_InProgress": ("in progress", "someone has started it"),
    "_Ready": ("ready", "can be taken now"),
    "_Waiting": ("waiting", "for other work, its children, or a status that its tracker offers"),
    "_Stuck": ("stuck", "cannot finish as the plan stands"),
    "_Parked": ("parked", "nobody is going to do it for now"),
    "_Dropped": ("dropped", "cancelled"),
    "_NotWork": ("not work", "a record, such as a gate or a contract"),
    "_Critical": ("ring", "on the critical path"),
    "Error": ("error", "click it for its message"),
    "Warning": ("warning", "click it for its message"),
    "Info": ("info", "click it for its message"),
    "_Faulty": ("fault", "a missing id, or a requirement that no task cites"),
    "Resource": ("resource", "a file or a requirement"),
    "_Remark": ("remark", "such as why an item is stuck"),
    "_Notice": ("notice", "progress, or what the picture leaves out"),
}


def guide(plan: str, views: Mapping[str, Query]) -> str:
    around = _text(favourite(views["surroundings"], {"plan": plan, "item": _ID_GOES_HERE}, _ID_GOES_HERE))
    # Browser copies what is typed into this span, and runs the block's whole text, hidden or not.
    first_line, _, rest = around.replace(_ID_GOES_HERE, '<span value-key="item"></span>').partition("\n")
    buttons = [
        f'<li><a data-populate="{_text(favourite(view, {"plan": plan}))}">{_text(title_of(view))}</a></li>'
        for name, view in views.items()
        if name != "surroundings"
    ]
    return f"""<title>plangraph</title>
<div style="padding: 0 18px">
<h4>One item of {_text(plan)}</h4>
<p>Type its id, then click the round arrow below. Its disc gets a yellow halo.</p>
<p><input value-for="item" aria-label="An item's id" style="color: black; background: white; padding: 4px"></p>
<pre class="runnable" style="padding-left: 24px !important">{first_line}<span hidden>\n{rest}</span></pre>
<h4>Views</h4>
<ul>{"".join(buttons)}</ul>
<h4>Legend</h4>
{"".join(map(_legend_line, _LEGEND))}
<p>A blue arrow points to what an item waits for, and a grey one from a parent to its child. A red one points from a
finding to what it is about.</p>
<p>A large disc is a parent, and "3/7 done" counts the work below it. Double-click a disc to open it.</p>
</div>
"""


def _legend_line(label: str) -> str:
    style, (word, meaning) = style_sheet()[f"node.{label}"], _LEGEND[label]
    chip = f"background: {style['color']}; color: {style['text-color-internal']}; padding: 1px 8px; border-radius: 9px"
    return f'<div style="margin: 4px 0"><span style="{chip}">{word}</span> {meaning}</div>'


def _text(text: str) -> str:
    # Browser deletes whatever looks like an `onclick=` attribute, also in text.
    return html.escape(text).replace("=", "&#61;")
