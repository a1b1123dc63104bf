"""The name under which a plan is stored."""

from contextlib import ExitStack
from hashlib import blake2b
from itertools import groupby
from pathlib import Path

from plangraph.files.paths import repository_root
from plangraph.model import limits
from plangraph.model.errors import PlangraphError
from plangraph.model.plan import Plan
from plangraph.store.connection import Store
from plangraph.store.plans import StoredPlan, stored_plan
from plangraph.terminal import printable


def is_name(text: str) -> bool:
    return bool(text.strip()) and len(text) <= limits.NAME_LENGTH and printable(text) == text


def checked_name(name: str) -> str:
    if not is_name(name):
        raise PlangraphError(f"a plan's name is 1 to {limits.NAME_LENGTH} printable characters")
    return name


def natural_name(plan: Plan) -> str:
    """The file's own name for the plan, else the repository's name and the path inside it."""
    return printable(plan.name or _name_of_place(plan.source.resolve()))[: limits.NAME_LENGTH - 10]


def suffixed_name(plan: Plan, *, by_format: bool = False) -> str:
    """For a plan whose natural name belongs to another source, or to another format in its folder."""
    identity = bytes(plan.source.resolve()) + (plan.format.encode() if by_format else b"")
    return f"{natural_name(plan)}-{blake2b(identity, digest_size=3).hexdigest()}"


def lock_name(store: Store, plan: Plan, asked_for: str | None, held: ExitStack) -> tuple[str, StoredPlan | None]:
    """Lock the plan's name, and return it with what is stored under it.

    Unless the name was asked for, it is not one that other files are stored under.
    """
    if asked_for is not None:
        held.enter_context(store.locked(checked_name(asked_for)))
        return asked_for, stored_plan(store, asked_for)
    natural, suffixed = natural_name(plan), suffixed_name(plan)
    if (rival := stored_plan(store, suffixed)) and not is_stored_from(rival, plan):
        rival = stored_plan(store, suffixed := suffixed_name(plan, by_format=True))
    if rival is None:
        with ExitStack() as attempt:
            attempt.enter_context(store.locked(natural))
            owner = stored_plan(store, natural)
            if owner is None or is_stored_from(owner, plan):
                held.enter_context(attempt.pop_all())
                return natural, owner
    held.enter_context(store.locked(suffixed))
    return suffixed, stored_plan(store, suffixed)


def is_stored_from(stored: StoredPlan, plan: Plan) -> bool:
    """A file may change its format, while a folder can hold a plan in each."""
    return stored.source == plan.source.resolve() and (stored.format == plan.format or not plan.source.is_dir())


def _name_of_place(source: Path) -> str:
    folders = [source, *source.parents] if source.is_dir() else list(source.parents)
    if (repository := repository_root(folders[0])) is None:
        repository = next((folder.parent for folder in folders[:2] if folder.name.startswith(".")), folders[0])
    inside = (source if source.is_dir() else source.with_suffix("")).relative_to(repository.parent)
    return "-".join(part for part, _ in groupby(part.lstrip(".") for part in inside.parts)) or "plan"
