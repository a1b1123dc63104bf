"""Running a plan's steps, each only once for as long as the graph and the parameters stay the same."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import Any

from plangraph.store import queries
from plangraph.store.connection import Store, Transaction
from plangraph.store.memo import Memo, digest
from plangraph.store.queries import Query


class Derivation:
    def __init__(self, store: Store, memo: Memo) -> None:
        self.memo = memo
        self.values: dict[str, Any] = {}
        """What the steps that this command asked for have returned."""
        self._store = store

    def run(self, names: Iterable[str], parameters: Mapping[str, Any], own: Collection[str]) -> None:
        """Run these steps and the ones that they need, in one transaction.

        `own` names the parameters of one question, such as its item. A new value reruns only the steps that use it.
        """
        if not (wanted := queries.steps_in_order(names)):
            return
        lasting = digest({name: value for name, value in parameters.items() if name not in own})
        if self.memo.parameters != lasting:
            self.memo, self.values = replace(self.memo, parameters=lasting, steps={}, given={}), {}
        given = {step.name: digest([parameters[name] for name in _used_by(step, own)]) for step in wanted}
        due = {name for name in given if self.memo.given.get(name) != given[name]}

        def run(transaction: Transaction) -> Memo:
            rows, values = dict(self.memo.steps), dict(self.values)
            arguments = {**parameters, "as_imported": bool(self.memo.imported), "edited": self.memo.edited}
            for step in wanted:
                if step.name in due:
                    found = transaction.run(queries.steps()[step.name], **arguments) if step.applies(values) else []
                    rows[step.name] = found[0] if found else {}
                values |= rows[step.name]
            memo = replace(self.memo, steps=rows, given=self.memo.given | given)
            memo.save(transaction, parameters["plan"])
            return memo

        if due:
            self.memo = self._store.writing(run)
        for step in wanted:
            self.values |= self.memo.steps[step.name]


def _used_by(step: Query, parameters: Collection[str]) -> list[str]:
    texts = (needed.text for needed in queries.steps_in_order([step.name]) if parameters)
    return sorted({name for text in texts for name in re.findall(r"\$(\w+)", text) if name in parameters})
