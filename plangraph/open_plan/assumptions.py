"""Changes to try on a plan, made to what was read from its files. Rules and questions then run as usual."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from plangraph.files.values import as_text
from plangraph.model.errors import PlangraphError
from plangraph.model.near_ids import id_hint
from plangraph.model.plan import CONTAINS, DEPENDS_ON, Item, Link, Plan, Readiness, Ref, State
from plangraph.model.results import Notice
from plangraph.registry import format_named

_FORMS = "done:ID, dropped:ID, link:A->B or unlink:A->B"
_SENTENCES = {
    "done": "{} is done",
    "dropped": "{} is dropped",
    "link": "{} waits for {}",
    "unlink": "{} does not wait for {}",
}


class Assumption(NamedTuple):
    kind: str
    ids: tuple[str, ...]


def parse_assumptions(texts: Iterable[str]) -> list[Assumption]:
    return [_parse(text) for text in ([texts] if isinstance(texts, str) else texts)]


def assume(plan: Plan, assumptions: Sequence[Assumption]) -> Notice:
    """Change the plan, in the order given. Returns what an answer has to say about it."""
    sentences = []
    for kind, ids in assumptions:
        refs = [_find(plan, id) for id in ids]
        if kind == "link":
            item = _item(plan, refs[0])
            plan.link(Link(refs[0], DEPENDS_ON, refs[1], "depends_on", item.file, item.line))
        elif kind == "unlink":
            _unlink(plan, *refs)
        else:
            _finish(plan, _item(plan, refs[0]), "done" if kind == "done" else "dropped")
        sentences.append(_SENTENCES[kind].format(*(ref.id for ref in refs)))
    return Notice("assumed", f"This assumes that {', and that '.join(sentences)}.")


def _parse(text: str) -> Assumption:
    kind, _, rest = text.partition(":")
    kind = kind.strip().lower()
    ids = tuple(map(as_text, rest.split("->") if kind.endswith("link") else [rest]))
    if kind in _SENTENCES and all(ids) and len(ids) == _SENTENCES[kind].count("{}"):
        return Assumption(kind, ids)
    hint = ". Put it in quotes, since a shell takes > to mean a file" if text.endswith("-") else ""
    raise PlangraphError(f"--assume takes {_FORMS}, and not '{text}'{hint}")


def _find(plan: Plan, id: str) -> Ref:
    """An item, or else an id that a link names and the plan lacks."""
    items = [item.ref for item in plan.items]
    targets = [link.target for link in plan.links if isinstance(link.target, Ref)]
    for wanted in id, f"{plan.facts.get('current_scope')}:{id}":
        for refs in items, targets:
            found = sorted({ref for ref in refs if wanted in (ref.id, f"{ref.scope}/{ref.id}")})
            if len(found) > 1:
                choices = ", ".join(f"{ref.scope}/{ref.id}" for ref in found)
                raise PlangraphError(f"several items have the id '{id}'; name one: {choices}")
            if found:
                return found[0]
    hint = id_hint(id, [ref.id for ref in items])
    raise PlangraphError(f"--assume names '{id}', and the plan has no such item{hint}")


def _item(plan: Plan, ref: Ref) -> Item:
    if item := next((item for item in plan.items if item.ref == ref), None):
        return item
    raise PlangraphError(f"--assume names '{ref.id}', which is waited for but is no item of the plan")


def _unlink(plan: Plan, waiter: Ref, prerequisite: Ref) -> None:
    gone = (waiter, DEPENDS_ON, prerequisite), (prerequisite, "BLOCKS", waiter)
    kept = [link for link in plan.links if (link.source, link.kind, link.target) not in gone]
    if len(kept) == len(plan.links):
        raise PlangraphError(f"--assume cannot unlink them: {waiter.id} has no dependency on {prerequisite.id}")
    plan.links = kept


def _finish(plan: Plan, item: Item, state: State) -> None:
    # The plan's own word for it, if it has one.
    statuses = Counter(other.status for other in plan.items if other.state == state)
    item.state, item.status = state, max(statuses, key=statuses.__getitem__, default=state)
    if format_named(plan.format).needs_open_parent:
        children = {link.target for link in plan.links if link.kind == CONTAINS and link.source == item.ref}
        for child in (other for other in plan.items if other.ref in children):
            child.readiness = (child.readiness or Readiness())._replace(availability="parent-finished")
