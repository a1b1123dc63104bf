"""The local Neo4j: `plangraph.db.start()` and the other calls that the `db` commands make."""

import os
from dataclasses import replace
from pathlib import Path

from plangraph import server
from plangraph.model.errors import PlangraphError
from plangraph.model.results import PlanInfo
from plangraph.model.wording import counted, first_few
from plangraph.server import Address, stop
from plangraph.server.home import Home
from plangraph.store import health
from plangraph.store.plans import stored_plans
from plangraph.store.schema import open_store, stored_version
from plangraph.terminal import shown_path
from plangraph.terminal.waiting import wait_until

__all__ = ["backup", "password", "prepare", "restore", "start", "status", "stop"]


def start() -> server.Status:
    """Start the local server, fetching Neo4j first if need be. One whose database has failed is restarted."""
    server.start()
    if (found := status()).health != "failed":
        return found
    server.recover(health.problem)
    return status()


def prepare() -> bool:
    """Wait for the class archive that speeds up later starts. False if there can be none yet: check a plan first."""
    from plangraph.server.lifecycle import prepare_quicker_starts

    return prepare_quicker_starts()


def status() -> server.Status:
    """What the local server is doing, and whether its database works. This starts nothing."""
    found = server.status()
    if not (address := Home.current().serving()):
        return found
    try:
        problem = health.problem(address)
    except PlangraphError as error:
        return replace(found, health="unknown", problem=str(error))
    return replace(found, health="failed" if problem else "ok", problem=problem)


def password() -> str:
    if not (secret := Home.current().password()):
        raise PlangraphError("the local Neo4j has no password yet: `plangraph db start` makes one")
    return secret


def backup(file: str | os.PathLike[str], *, force: bool = False) -> Path:
    """Write the whole local store to a file, and return its path. Only `force` replaces an existing file."""
    from plangraph.server.backup import dump

    home, path = Home.current(), Path(os.path.realpath(file))
    if not home.has_store():
        raise PlangraphError(f"there is no local store in {home.folder} to back up")
    if home.folder in path.parents:
        raise PlangraphError("this is inside the server's own folder; choose another place", shown_path(path))
    if os.path.exists(path) and not path.is_file():
        raise PlangraphError("this is not a file; give the name of the file to write", shown_path(path))
    if os.path.exists(path) and not force:
        raise PlangraphError("this file exists; pass --force to replace it", shown_path(path))
    dump(home, path, _wait_for_others)
    return path


def restore(file: str | os.PathLike[str], *, force: bool = False) -> list[PlanInfo]:
    """Replace the local store with a backup, and return its plans. Only `force` replaces a store that is not empty.

    The backup is first opened on a server of its own, so one that does not work changes nothing.
    """
    from plangraph.server.backup import loaded, replace_store

    home, path = Home.current(), Path(file)
    if not os.path.exists(path):
        raise PlangraphError("there is no such file", shown_path(path))

    def before_stop(address: Address) -> None:
        _wait_for_others(address)
        if not force:
            _require_empty(address)

    if home.has_store() and not force:
        _require_empty(_start_or_suggest_force())
    with loaded(home, path) as trial:
        plans = _plans_in_backup(trial, path)
        if home.has_store() and not force:
            start()  # for a second look, since another command may have stored a plan by now
        replace_store(home, trial, before_stop)
    return plans


def _plans_in_backup(trial: Home, file: Path) -> list[PlanInfo]:
    from plangraph.api.stored import plan_info
    from plangraph.server import lifecycle

    try:
        # Not `local`, which would blame a failure on the usual server.
        with open_store(address=replace(lifecycle.start_fresh(trial), local=False)) as store:
            if stored_version(store) is None:
                raise PlangraphError("it is a Neo4j dump, but plangraph never stored anything in it")
            return [plan_info(plan) for plan in stored_plans(store)]
    except PlangraphError as error:
        raise PlangraphError(f"this was not restored: {error}", shown_path(file)) from error


def _start_or_suggest_force() -> Address:
    try:
        start()
        return server.start()
    except PlangraphError as error:
        raise PlangraphError(f"{error}\nTo replace the store without opening it, pass --force") from error


def _require_empty(address: Address) -> None:
    with open_store(address=address) as store:
        names = [plan.name for plan in stored_plans(store)]
        own_nodes = store.read("store/own_nodes")[0]["count"]
    if names or own_nodes:
        held = f"{counted(len(names), 'plan')} ({first_few(names, 5)})" if names else counted(own_nodes, "node")
        raise PlangraphError(f"the local store holds {held}, which a restore would delete; pass --force to do that")


def _wait_for_others(address: Address) -> None:
    wait_until(lambda: not health.is_busy(address), "other commands to finish with the local Neo4j")
