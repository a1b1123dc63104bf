"""The answer to each event: note the plans before the agent works, advise after an edit, and judge at the end."""

import os
import subprocess
import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from plangraph import server
from plangraph.agents.hook.comparing import NOT_FETCHED, Fault, new_faults
from plangraph.agents.hook.event import AFTER_A_TOOL, BEFORE_WORK, Event
from plangraph.agents.hook.snapshot import Place, Snapshot, take_snapshot
from plangraph.agents.hook.survey import Survey
from plangraph.agents.hook.turn import Memory, Turn
from plangraph.agents.hook.watch import state_path
from plangraph.files.disk import Disk
from plangraph.files.source import Source
from plangraph.model.errors import PlangraphError
from plangraph.model.wording import first_few
from plangraph.server.address import configured_address
from plangraph.server.home import Home
from plangraph.terminal import printable, shown_path

_FAULTS_SHOWN = 5
_ADVICE = "plangraph: the plan has new findings. If your change is not finished, they can wait until it is."
_BLOCK = "plangraph: the plan has errors that it did not have before this turn. Fix them, or say why they should stay."
_LEFT = "plangraph: this turn left new errors in the plan."
_MAY_BE_OLD = "the plan could not be read before this turn, so its errors may be old:"


def answer_to(event: Event, folders: list[str]) -> dict[str, object] | None:
    faults: list[Fault] = []
    troubles: list[str] = []
    for folder in folders:
        memory = Memory(state_path(event.session, folder))
        with memory.locked():
            look = _Look(event, Path(folder), memory.load())
            if event.name in BEFORE_WORK:
                look.begin()
            else:
                faults += look.advise() if event.name in AFTER_A_TOOL else look.end()
            memory.save(look.turn, look.survey.watch(look.is_unsettled))
        troubles += look.troubles
        if event.name == "SessionStart":
            memory.forget_old_conversations()

    answer: dict[str, object] = {}
    for_the_user = [printable(f"plangraph: {trouble}") for trouble in dict.fromkeys(troubles)]
    if faults and event.name in AFTER_A_TOOL:
        answer["hookSpecificOutput"] = {"hookEventName": event.name, "additionalContext": _listed(_ADVICE, faults)}
    elif faults and event.was_sent_back:
        for_the_user.append(_listed(_LEFT, faults))
    elif faults:
        answer |= {"decision": "block", "reason": _listed(_BLOCK, faults)}
    if for_the_user:
        answer["systemMessage"] = "\n".join(for_the_user)
    return answer or None


class _Look:
    """One event in one folder."""

    def __init__(self, event: Event, folder: Path, turn: Turn | None) -> None:
        self.event, self.troubles = event, list[str]()
        self.survey = Survey(folder, turn.latest.values() if turn else ())
        self.turn = turn or self._fresh_turn({})
        self._was_unsettled = self.turn.latest != self.turn.before
        self._last_seen = self.turn.latest
        self.turn.admit_untouched(self.survey.plans.values())
        if event.edited_file:
            self._meet_plan_of(Path(event.edited_file), is_first_event=turn is None)
        self.turn.latest = self.survey.plans

    @property
    def is_unsettled(self) -> bool:
        return self.turn.latest != self.turn.before or self.survey.fault != self.turn.settings_fault

    def begin(self) -> None:
        """What has changed between turns is not the agent's work. A turn that was interrupted goes on."""
        if not self._was_unsettled:
            self.turn = self._fresh_turn(self.turn.gone | self.turn.before)
        if self.event.name == "SessionStart" and self.survey.plans:
            self._warm_server()

    def advise(self) -> list[Fault]:
        untold = self._settings_faults()
        for place in self._changed_since(self._last_seen):
            faults = self._new_faults(place)
            untold += [fault for fault in faults if fault.key not in self.turn.told.get(place, ())]
            self.turn.told[place] = {fault.key for fault in faults}
        return untold

    def end(self) -> list[Fault]:
        faults = [fault for place in self._changed_since(self.turn.before) for fault in self._new_faults(place)]
        if doubtful := [fault.line for fault in faults if fault.may_be_old]:
            self.troubles.append(f"{_MAY_BE_OLD} {first_few(doubtful, _FAULTS_SHOWN, '; ')}")
        errors = [*self._settings_faults(), *(fault for fault in faults if fault.blocks)]
        if not errors or self.event.was_sent_back:
            self.turn = self._fresh_turn(self.turn.gone | self.turn.before)
        return errors

    def _fresh_turn(self, known: dict[Place, Snapshot]) -> Turn:
        gone = {place: plan for place, plan in known.items() if place not in self.survey.plans}
        return Turn(dict(self.survey.plans), dict(self.survey.plans), settings_fault=self.survey.fault, gone=gone)

    def _changed_since(self, then: dict[Place, Snapshot]) -> list[Place]:
        return (
            [] if self.survey.fault else [place for place, now in self.survey.plans.items() if now != then.get(place)]
        )

    def _settings_faults(self) -> list[Fault]:
        if (fault := self.survey.fault) and self.turn.settings_fault:
            self.troubles.append(f"no plan was checked: {fault}")
        return [Fault(fault, printable(f"error: {fault}"), True)] if fault and not self.turn.settings_fault else []

    def _new_faults(self, place: Place) -> list[Fault]:
        now = self.survey.plans[place]
        sources = [plan.source for plan in self.survey.plans.values() if plan.source]
        try:
            return [] if (before := self.turn.earlier(now)) == now else new_faults(before, now, sources)
        except PlangraphError as error:
            self.troubles.append(f"{shown_path(now.source or place.path)} was not checked: {error}")
            return []

    def _meet_plan_of(self, file: Path, is_first_event: bool) -> None:
        """A plan that is first seen after an edit has no snapshot from before, so one is put together."""
        found = self.survey.add_plan_of(file)
        for now in self.survey.plans.values():
            if now is found or (is_first_event and file in now.contents):
                self._last_seen.pop(now.place, None)
                self.turn.before.pop(now.place, None)
                old = self.event.text_before_edit.encode(errors="replace") or _committed(file)
                if old is not None or len(now.contents) > 1:
                    before = take_snapshot(now.place, Source(now.place.path, {file: old}, Disk(seen={})))
                    contents = before.contents | ({} if old is None else {file: old})
                    present = before.present - {file} | contents.keys()
                    self.turn.before[now.place] = replace(before, contents=contents, present=present)

    def _warm_server(self) -> None:
        """A check starts the server and has it compile the rules."""
        if configured_address() or Home.current().serving():
            return
        if not server.needs_no_download():
            self.troubles.append(NOT_FETCHED)
            return
        from plangraph.server.process import detach

        check = [sys.executable, "-P", "-m", "plangraph", "check", *(() if self.survey.listed else ("--all",))]
        with Path(os.devnull).open("wb") as nowhere:
            detach(check, self.survey.folder, nowhere, os.environ)


def _committed(file: Path) -> bytes | None:
    with suppress(OSError, subprocess.CalledProcessError):
        command = ["git", "cat-file", "blob", f"HEAD:./{file.name}"]
        return subprocess.run(command, cwd=file.parent, capture_output=True, check=True).stdout
    return None


def _listed(heading: str, faults: Iterable[Fault]) -> str:
    lines = list(dict.fromkeys(fault.line for fault in sorted(faults, key=lambda fault: not fault.blocks)))
    more = len(lines) - _FAULTS_SHOWN
    rest = [f"… and {more:,} more, which `plangraph check` lists."] if more > 0 else []
    return "\n".join([heading, *(f"- {line}" for line in lines[:_FAULTS_SHOWN]), *rest])
