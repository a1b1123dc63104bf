"""Opening the store: its format version, its constraint and its index."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from plangraph import server
from plangraph.model.errors import PlangraphError
from plangraph.store import health, queries
from plangraph.store.connection import QueryRefused, Store
from plangraph.store.errors import Unreachable
from plangraph.terminal import timings

FORMAT_VERSION = 1
"""To change the format, raise this and add cypher/store/migrations/<new version>.cypher."""


@contextmanager
def open_store(*, prepare: bool = False, address: server.Address | None = None) -> Iterator[Store]:
    """Connect. Only with `prepare` does a database that plangraph has never used get the schema.

    Unless an address is given, the local server is restarted if its database has failed.
    """
    is_given = address is not None
    with timings.step("find the server"):
        address = address or server.locate()
    with ExitStack() as stack:
        store = stack.enter_context(Store(address))
        try:
            version = stored_version(store)
        except (QueryRefused, Unreachable) as error:
            # Another command may have stopped it just now, for a restart or a backup.
            is_down = isinstance(error, Unreachable) or health.refusal_behind(error)
            if is_given or not (address.local and is_down):
                raise
            store = stack.enter_context(Store(server.recover(health.problem)))
            version = stored_version(store)
        stack.enter_context(health.explaining_failures(store.address))
        if version is None:
            if prepare:
                _create(store)
        elif version > FORMAT_VERSION:
            raise PlangraphError(
                f"this store has format {version}, and this plangraph knows formats up to {FORMAT_VERSION}. "
                "Nothing was changed; upgrade plangraph"
            )
        elif version < FORMAT_VERSION:
            _migrate(store, version)
        yield store


def stored_version(store: Store) -> int | None:
    """None if plangraph has never used this database."""
    return max((row["version"] for row in store.read("store/version")), default=None)


def _create(store: Store) -> None:
    _add_to_schema(store, "store/create_constraint")
    # Add one node first, so that the indexes are not empty when they are sampled.
    store.write("store/set_version", version=None)
    _add_to_schema(store, "store/create_index")
    store.write("store/await_schema")
    store.write("store/set_version", version=FORMAT_VERSION)


def _add_to_schema(store: Store, query: str) -> None:
    try:
        store.write(query)
    except QueryRefused as error:
        # Another command created it at the same moment.
        if "AlreadyExists" not in error.code:
            raise


def _migrate(store: Store, found: int) -> None:
    steps = {int(query.name) for query in queries.in_folder("store/migrations")}
    if not steps >= set(range(found + 1, FORMAT_VERSION + 1)):
        raise PlangraphError(f"this store has format {found}, which no plangraph release wrote. Nothing was changed")
    with store.locked(""):
        for version in range(store.read("store/version")[0]["version"] + 1, FORMAT_VERSION + 1):
            _migrate_to(store, version)


def _migrate_to(store: Store, version: int) -> None:
    store.writing(lambda tx: (tx.run(f"store/migrations/{version}"), tx.run("store/set_version", version=version)))
