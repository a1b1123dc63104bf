"""Reading a whole project: its settings, policies, description, ADRs and imports."""

import os
from collections.abc import Mapping
from typing import Any

from plangraph.files.source import Source
from plangraph.formats.architecture.adrs import read_adrs
from plangraph.formats.architecture.catalog import Catalog, read_catalog
from plangraph.formats.architecture.claims import Claims
from plangraph.formats.architecture.declared import DeclaredGraph
from plangraph.formats.architecture.imports import Imports, add_imports, read_import_graph
from plangraph.formats.architecture.inputs import read_config, read_testability
from plangraph.formats.architecture.markdown import parse_markdown
from plangraph.formats.architecture.project import ADR_FOLDER, Project, is_bare, project_folder
from plangraph.formats.architecture.statements import Page, note_conflicts, read_declarations, read_mentions
from plangraph.model.errors import PlangraphError
from plangraph.model.plan import Item, Plan

MEANING = "A satisfied policy is declared, and not contradicted by the declared graph. Nothing more is verified."
_MAYBE_A_PLAN = (
    "{} was taken for an architecture description. If your plan is a Markdown document of tasks, "
    "name it and add `--format markdown`."
)


def read_project(source: Source, plan: Plan, settings: Mapping[str, Any]) -> None:
    project = Project(source, project_folder(source, plan.source))
    read_config(project, plan, settings)
    read_testability(project, plan)
    catalog = read_catalog(project, plan, str(settings["policies"]))
    _read_description(project, catalog, plan)
    adr_folder = project.folder / (settings["adr_folder"] or ADR_FOLDER)
    if settings["adr_folder"] and os.path.exists(adr_folder) and not adr_folder.is_dir():
        raise PlangraphError("adr_folder must be a folder, and this is a file", source.name_of(adr_folder))
    read_adrs(project, adr_folder, catalog, plan)
    _read_imports(project, plan, settings)
    plan.facts.update(adr_folder=project.path_of(adr_folder), notes=[MEANING])
    if not plan.facts["given_domain"] and is_bare(source, plan.source):
        plan.facts["notes"].append(_MAYBE_A_PLAN.format(source.name_of(plan.source)))
    plan.record = {name: plan.facts.get(name) for name in ("given_domain", "given_risk_tolerance", "testability")}


def _read_description(project: Project, catalog: Catalog, plan: Plan) -> None:
    source, file, path = project.source, project.source.name_of(plan.source), project.path_of(plan.source)
    plan.facts.update(description_file=file, description_path=path)
    if not source.is_file(plan.source):
        return
    text = source.text(plan.source)
    blocks = parse_markdown(text)
    title = next((block.text for block in blocks if block.kind == "heading"), "")
    facts = {"path": path, "is_empty": not text.strip()}
    page = Page(
        plan.add(Item(path, "description", file, 1, title, scope="description", facts=facts)), file, path, blocks
    )
    note_conflicts(text, file, plan)
    claims = Claims(page, plan)
    graph = DeclaredGraph(claims)
    for block in blocks:
        graph.read(block)
    claims.read_undeclared()
    read_declarations(page, catalog, plan)
    read_mentions(page, catalog, plan)


def _read_imports(project: Project, plan: Plan, settings: Mapping[str, Any]) -> None:
    imports = Imports()
    if settings["import_graph"]:
        read_import_graph(project, project.folder / settings["import_graph"], imports, plan)
    if settings["package"]:
        from plangraph.formats.architecture.python_package import read_package

        read_package(project, project.folder / settings["package"], imports)
    if settings["import_graph"] or settings["package"]:
        add_imports(imports, plan)
