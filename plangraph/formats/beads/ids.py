"""Telling another project's id from a local one that is missing or mistyped."""

import re

from plangraph.model.plan import Missing, Plan, Ref

# A number, or a hash of 3 to 8 letters and digits, which from 4 has a digit. A child's `.N` may follow.
_NUMBER_OR_HASH = re.compile(r"(?:\d+|[a-z\d]{3}|(?=[a-z]*\d)[a-z\d]{4,8})(?:\..*)?")
_HYPHEN_SLIP = re.compile(r"[_\s\u2013]")
_WISP = "-wisp-"


def note_missing_ids(plan: Plan) -> None:
    ours = {item.id for item in plan.items} | {ref.id for ref in plan.missing}
    named = {link.source.id for link in plan.links} | {link.target.id for link in plan.links}
    if not (others := named - ours):
        return
    # The last word of `my-app-kqxz` may be a hash without a digit.
    prefixes = {prefix for id in ours for prefix in (_prefix(id), id.lower().rpartition("-")[0])}
    has_wisps = any(_WISP in id for id in ours)
    slips = {slip: id for id in sorted(ours, reverse=True) for slip in _slips_of(id)}
    for id in sorted(others):
        if meant := slips.get(id.lower()) or slips.get(_HYPHEN_SLIP.sub("-", id.lower().lstrip("#"))):
            plan.missing[Ref(id)] = Missing("unknown", near_id=None if Ref(meant) in plan.missing else meant)
        elif _WISP in id:
            # An export leaves wisps out, and keeps the links to them.
            if not (has_wisps and prefixes & {_prefix(id), id.lower().partition(_WISP)[0]}):
                plan.missing[Ref(id)] = Missing("external")
        elif id.startswith("external:") or prefixes.isdisjoint(_possible_prefixes(id)):
            plan.missing[Ref(id)] = Missing("external")


def _prefix(id: str) -> str:
    head, hyphen, tail = id.lower().rpartition("-")
    return head if not hyphen or _NUMBER_OR_HASH.fullmatch(tail) else head.partition("-")[0]


def _possible_prefixes(id: str) -> list[str]:
    """Where no number or hash shows the prefix's end, as in `my-app-user-login`, any hyphen may be it."""
    words = id.lower().split("-")
    ends = () if _NUMBER_OR_HASH.fullmatch(words[-1]) else range(1, len(words))
    return [_prefix(id), *("-".join(words[:end]) for end in ends)]


def _slips_of(id: str) -> list[str]:
    """The id in lower case: whole, without its prefix, without one of its last hyphens, and without any."""
    id = id.lower()
    one_hyphen_less = [id[:place] + id[place + 1 :] for place, letter in enumerate(id) if letter == "-"]
    return [id, id.removeprefix(f"{_prefix(id)}-"), *one_hyphen_less[-3:], id.replace("-", "")]
