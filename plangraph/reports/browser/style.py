"""Browser's style sheet: items by where they stand, and findings by severity. It has to suit both themes."""

from plangraph.registry import all_formats
from plangraph.reports.colours import COLOURS, INK, RED, WHITE
from plangraph.views.captions import DISC, WIDE_DISC, Disc
from plangraph.views.looks import STANDING_LABELS

Style = dict[str, str]

_GREY, _SLATE, _AMBER, _MAGENTA = "#d8dee4", "#59636e", "#f7b731", "#e0218a"
# Browser leaves the same gap between discs of any size. Smaller ones mean smaller words, larger ones shorter arrows.
_USUAL, _LARGE, _HUGE = 200, 250, 290
_OUR_CAPTION = {"caption": "{_label}"}
# On the short arrows that Browser draws, a word would hide the shaft. The legend names their colours.
_NO_CAPTION = {"caption": "", "padding": "0px"}


def style_sheet() -> dict[str, Style]:
    """A later rule wins over an earlier one. Browser would invent a colour for any label that has none here."""
    types = [label for format in all_formats().values() for label in format.labels]
    standings = {label: COLOURS[standing] for standing, label in STANDING_LABELS.items()}
    plain = _disc(_GREY, _SLATE)
    return {
        "node": plain | _size(_USUAL) | {"border-width": "3px"},
        "relationship": _arrow("#808a94", 3)
        | {"font-size": "18px", "padding": "4px", "caption": "<type>"}
        | {"text-color-external": _SLATE, "text-color-internal": WHITE},
        "node.Plangraph": plain | {"caption": "{key}"},
        **{
            f"node.{label}": plain | {"caption": "{id}"}
            for label in (*types, "Item", "_Note", "_Total", "_Browsed", "_Captioned")
        },
        "node.Plan": plain | {"caption": "{name}"},
        "node.Unreadable": plain | {"caption": "{file}"},
        "node.Unread": plain | {"caption": "{text}"},
        "node.Barrier": plain | {"caption": "after", "diameter": "70px", "font-size": "21px"},
        "node.Resource": _disc(*COLOURS["resource"]) | {"caption": "{id}"},
        "node._Faulty": _disc(WHITE, RED) | _OUR_CAPTION,
        "node.Missing": _disc(WHITE, RED) | {"caption": "{id}"},
        "node._Parent": plain | _OUR_CAPTION | _size(_LARGE, WIDE_DISC),
        "node._Critical": _disc(_MAGENTA, _MAGENTA, WHITE) | _OUR_CAPTION,
        **{f"node.{label}": _disc(*colours) | _OUR_CAPTION for label, colours in standings.items()},
        "node.Item._Critical": {"border-color": _MAGENTA, "border-width": "11px"},
        "node.Finding": plain | {"caption": "{rule}"},
        "node._Captioned.Plangraph": _OUR_CAPTION,
        "node.Error": _disc(RED, RED, WHITE),
        "node.Warning": _disc(_AMBER, _AMBER),
        "node.Info": _disc(_SLATE, _GREY, WHITE),
        "node._Closed": _disc(WHITE, _GREY, _SLATE) | _OUR_CAPTION,
        "node._Errors": _disc(RED, RED, WHITE) | _OUR_CAPTION,
        "node._Warnings": _disc(_AMBER, _AMBER) | _OUR_CAPTION,
        "node._Total._Note": _size(_USUAL) | {"border-width": "10px"},
        "node._Part": _disc(INK, _GREY, WHITE) | _OUR_CAPTION | _size(_LARGE),
        "node._Summary": _disc(INK, _GREY, WHITE) | _OUR_CAPTION | _size(_HUGE, WIDE_DISC),
        "node._Remark": _disc(*COLOURS["note"]) | _OUR_CAPTION | _size(_LARGE, WIDE_DISC),
        "node._Notice": _disc(INK, _GREY, WHITE) | _OUR_CAPTION | _size(_LARGE),
        "relationship.DEPENDS_ON": _arrow("#3b82f6", 8) | _NO_CAPTION,
        "relationship.FOLLOWS": _arrow("#3b82f6", 4) | _NO_CAPTION,
        "relationship.CONTAINS": _arrow("#808a94", 3) | {"caption": "has"},
        "relationship.BLOCKS": _arrow("#e16f24", 8) | {"caption": "blocks"},
        "relationship.RELATES_TO": _arrow("#808a94", 1) | {"caption": "{type}"},
        "relationship.WRITES": _arrow("#1f979e", 3) | _NO_CAPTION,
        "relationship.CITES": _arrow("#1f979e", 3) | _NO_CAPTION,
        "relationship.ABOUT": _arrow("#e5606a", 3) | _NO_CAPTION,
        "relationship._SHOWS": _arrow("#808a94", 2) | _NO_CAPTION,
    }


def _disc(fill: str, border: str, text: str = INK) -> Style:
    return {"color": fill, "border-color": border, "text-color-internal": text}


def _size(diameter: int, disc: Disc = DISC) -> Style:
    return {"diameter": f"{diameter}px", "font-size": f"{diameter / disc.diameter:.1f}px"}


def _arrow(colour: str, width: int) -> Style:
    return {"color": colour, "shaft-width": f"{width}px"}
