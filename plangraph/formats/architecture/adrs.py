"""A project's architecture decision records, as items."""

import re
from collections import Counter
from contextlib import suppress
from pathlib import Path

from plangraph.files.unread_files import files_below
from plangraph.formats.architecture import adr_text
from plangraph.formats.architecture.catalog import Catalog, policy_ids
from plangraph.formats.architecture.markdown import Line, parse_markdown, says_something, slug, wording
from plangraph.formats.architecture.project import Project
from plangraph.formats.architecture.statements import (
    Page,
    has_violation,
    is_declaration_block,
    note_conflicts,
    read_declarations,
    read_mentions,
)
from plangraph.model.errors import PlangraphError
from plangraph.model.plan import Item, Link, Plan, Ref, Resource
from plangraph.model.unread import Unread

_FILE_NAME = re.compile(r"(?:adr[-_ ]?)?(\d{1,9})(?!\d)[-_ .]*(.*)", re.IGNORECASE)
_NO_RECORDS = ("readme", "index", "template", "adr-template")
_DOCUMENTS = (".md", ".markdown", ".mdx", ".rst", ".adoc", ".txt")
_IMPORT_RULE = re.compile(r"\b(layer[- ]crossing|import[- ]cycle)s?\b", re.IGNORECASE)
_SOURCE_FILE = re.compile(r"(?:[\w@.-]+/)*[\w.-]{2,}\.[A-Za-z]\w{0,5}")


def read_adrs(project: Project, folder: Path, catalog: Catalog, plan: Plan) -> None:
    copies: Counter[int] = Counter()
    for path in files_below(project.source, folder):
        file, named = project.source.name_of(path), _FILE_NAME.fullmatch(path.stem)
        name = slug(named[2] if named else path.stem)
        if name in _NO_RECORDS and not (named and int(named[1])):
            continue
        if path.parent != folder or path.suffix.lower() != ".md":
            _note_unread(project, folder, path, catalog, plan)
            continue
        try:
            text = project.source.text(path)
        except PlangraphError as error:
            plan.cannot_read(file, error.line or 1, error.cause)
            continue
        blocks = parse_markdown(text)
        title_number, title, line = adr_text.title_of(blocks)
        if (number := int(named[1]) if named else title_number) is None:
            if name.startswith("adr"):
                plan.cannot_read(file, line, "this ADR has no number in its file's name or in its title")
            else:
                _note_unread(project, folder, path, catalog, plan)
            continue
        note_conflicts(text, file, plan)
        copies[number] += 1
        # A second ADR with the same number gets its own scope, so its rows are not credited to the first.
        scope = "adr" if copies[number] == 1 else f"adr {copies[number]}"
        item = Item(adr_text.adr_id(number), "adr", file, line, title, scope=scope)
        decision = next((b.text for b in blocks if b.kind == "paragraph" and b.headings[-1:] == ("Decision",)), "")
        item.facts.update(number=number, title_number=title_number, slug=name, path=project.path_of(path))
        item.facts.update(claim=f"claim-{slug(item.id)}", wordings=[wording(title), wording(decision)])
        page = Page(plan.add(item), file, project.path_of(path), blocks)
        _read_fields(item, adr_text.fields_of(text, blocks), plan)
        read_declarations(page, catalog, plan)
        read_mentions(page, catalog, plan)
        _read_risks(page, catalog, plan)
        graphs = [block.line for block in blocks if is_declaration_block(block)]
        plan.unread_lines("a `plangraph` block outside the description", file, graphs)


def _note_unread(project: Project, folder: Path, path: Path, catalog: Catalog, plan: Plan) -> None:
    """An ADR in a subfolder may be an archived one, so it must not answer a policy or accept a risk."""
    is_template = "template" in str(path.relative_to(folder)).lower() and not re.search("[1-9]", path.stem)
    if path.suffix.lower() not in _DOCUMENTS or path == plan.source or is_template:
        return
    text = ""
    with suppress(PlangraphError):
        text = project.source.text(path)
    blocks, expected = parse_markdown(text), f"{project.path_of(folder)}/ADR-NNNN-<slug>.md"
    fields = adr_text.fields_of(text, blocks)
    status, successor = fields.get("status"), fields.get("superseded_by")
    if status or adr_text.adr_ids(path.stem):
        facts = {
            "standing": status and _standing(status.text),
            "has_successor": bool(successor and adr_text.adr_ids(successor.text)),
            "has_violation": has_violation(blocks, catalog),
        }
        what, line = f"an ADR that is not named {expected}", status.number if status else 1
        plan.unread.append(Unread("line", what, project.source.name_of(path), line, facts={"count": 1, **facts}))


def _standing(status: str) -> str:
    words = re.findall(r"[^\W\d_]+", status.lower())
    return "superseded" if "superseded" in words else words[0] if words else ""


def _read_fields(item: Item, fields: dict[str, Line], plan: Plan) -> None:
    status = fields.get("status", Line(item.line, ""))
    item.status, item.record = status.text, {name: line.text for name, line in fields.items()}
    item.facts["standing"] = _standing(status.text)
    successor = re.split("(?i)superseded(?: by)?", status.text, maxsplit=1)[1:]
    written = [("SUPERSEDED_BY", "status", Line(status.number, text)) for text in successor]
    written += [(name.upper(), name, fields[name]) for name in ("supersedes", "superseded_by") if name in fields]
    for kind, where, line in written:
        for other in adr_text.adr_ids(line.text):
            plan.link(Link(item.ref, kind, Ref(other, "adr"), where, item.file, line.number))


def _read_risks(page: Page, catalog: Catalog, plan: Plan) -> None:
    for count, risk in enumerate(adr_text.risks_of(page.blocks), 1):
        # Only the policy item says what is accepted. A mitigation may mention other policies.
        named = risk.items.get("policy", "")
        rules = [slug(rule) for rule in _IMPORT_RULE.findall(named)]
        given = [item for item in adr_text.RISK_ITEMS if says_something(risk.items.get(item, ""))]
        if not given or (given == ["policy"] and not rules and not policy_ids(named)):
            continue
        record = {item.replace(" ", "_"): text.strip() for item, text in risk.items.items()}
        facts = {
            "names": [id for id in policy_ids(named) if id in catalog] + rules,
            "files": [name.removeprefix("./") for word in re.findall(r"[\w@./-]+", named) if (name := _file(word))],
            "lacks": [item for item in adr_text.RISK_ITEMS if item not in given],
        }
        acceptance = Resource(f"{page.path}#{count}", "acceptance", page.file, risk.line, None, record, facts)
        page.states(plan, plan.mention(acceptance), "risk_acceptance", risk.line)


def _file(word: str) -> str | None:
    name = word.rstrip(".-")
    return name if len(name) < 500 and _SOURCE_FILE.fullmatch(name) else None
