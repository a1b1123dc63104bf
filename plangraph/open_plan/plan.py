"""A plan that a command has opened: asking it questions, and loading another version of it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from plangraph.files.source import Source
from plangraph.model.errors import PlangraphError
from plangraph.model.plan import Plan
from plangraph.model.results import Notice
from plangraph.open_plan.derivation import Derivation
from plangraph.registry import Format, format_named
from plangraph.registry.detection import read_plan
from plangraph.settings import Settings
from plangraph.store import queries
from plangraph.store.building import build_graph
from plangraph.store.connection import Row, Store
from plangraph.store.graph import Graph
from plangraph.store.loading import load
from plangraph.store.memo import Memo
from plangraph.store.plans import SCRATCH_MARK, StoredPlan, remove_plan
from plangraph.store.queries import Query
from plangraph.terminal import timings


@dataclass
class OpenPlan:
    store: Store
    name: str
    stored: StoredPlan
    settings: Settings
    path: Path
    """Where its files are read from."""
    from_files: bool
    """Whether it was opened by its path, so that the graph is in line with the files."""
    derivation: Derivation
    is_kept: bool = True
    """False for a version of the plan that lasts only as long as the command."""
    notices: list[Notice] = field(default_factory=list)
    """What every answer has to say: that the files are newer than the stored plan, or what was assumed."""

    @property
    def derived(self) -> dict[str, Any]:
        """The values that steps have returned."""
        return self.derivation.values

    @property
    def format(self) -> Format:
        return format_named(self.stored.format)

    @property
    def parameters(self) -> dict[str, Any]:
        """What every rule, step and question is given."""
        return self.settings.of(self.format) | {
            "plan": self.stored.name,
            "inherits": self.format.inherits_dependencies,
            "ignore_fields": list(self.settings.ignore_fields),
        }

    def take_notices(self) -> tuple[Notice, ...]:
        taken, self.notices = tuple(self.notices), []
        return taken

    def derive(self, steps: Iterable[str], /, **parameters: Any) -> None:
        """Run these steps and the ones that they need, unless that is done."""
        usual = self.parameters
        self.derivation.run(steps, usual | parameters, own=parameters.keys() - usual.keys())

    def applies(self, query: Query) -> bool:
        return query.applies(self.derived)

    def ask(self, name: str, /, **parameters: Any) -> list[Row]:
        """The rows of `cypher/<name>.cypher`, after the steps that it needs. It can only read."""
        query = queries.load(name)
        self.derive(query.needs, **parameters)
        return self.store.read(name, **(self.parameters | parameters)) if self.applies(query) else []

    def reload(self, plan: Plan | None = None) -> "OpenPlan":
        """Bring the graph in line with the files, or with this other version of the plan."""
        self.notices.clear()
        plan = plan or read_plan(Source(self.path), self.stored.format, self.settings.of)
        return self._as(*load(self.store, self.stored.name, graph_of(plan, self.stored.name), self.derivation.memo))

    @contextmanager
    def preview(self, plan: Plan) -> Iterator["OpenPlan"]:
        """Another version of this plan, for the length of the `with` block. Meanwhile this one cannot be asked."""
        with load_briefly(self.store, self.stored.name, plan, self.derivation.memo) as loaded:
            yield replace(self._as(*loaded), is_kept=False)

    def _as(self, stored: StoredPlan, memo: Memo) -> "OpenPlan":
        return replace(self, stored=stored, from_files=True, derivation=Derivation(self.store, memo), notices=[])


def graph_of(plan: Plan, name: str) -> Graph:
    format = format_named(plan.format)
    with timings.step("build the graph"):
        return build_graph(plan, name, format.labels, format.link_kinds)


@contextmanager
def load_briefly(store: Store, name: str, plan: Plan, memo: Memo | None) -> Iterator[tuple[StoredPlan, Memo]]:
    """Load a plan for the length of the `with` block.

    Given the memo of the stored plan, only the difference is written, in a transaction that is never committed.
    Otherwise it is stored whole, under a scratch name.
    """
    if memo and not store.is_in_trial:
        graph = graph_of(plan, name)
        with store.trial():
            yield load(store, name, graph, memo)
        return
    # The lock on `name` covers this one too. A command that was killed may have left it behind.
    scratch = name + SCRATCH_MARK
    remove_plan(store, scratch)
    try:
        yield load(store, scratch, graph_of(plan, scratch), Memo())
    finally:
        with suppress(PlangraphError):
            remove_plan(store, scratch)
