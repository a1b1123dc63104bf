"""One file of `nodes` and `edges`: the shape of an export, which more than one format reads."""

from pathlib import Path
from typing import Any

from plangraph.files.source import Source
from plangraph.files.values import Record, as_list

FILE_NAMES = tuple(f"{stem}.{suffix}" for stem in ("plangraph", "plan") for suffix in ("yaml", "yml", "json"))
NODE_KEYS = {"id", "type", "title", "status", "state", "parent", "depends_on", "id_scope"}
WAVE_KEYS = ("wave", "wave_group", "wave_is_ordered")
EDGE_KEYS = {"from", "to", "type", "as", "from_scope", "to_scope"}


def find_node_file(source: Source) -> Path | None:
    if source.is_folder:
        return source.first_file(*FILE_NAMES)
    document = source.peek(source.path)
    return source.path if isinstance(document, Record) and "nodes" in document else None


def has_items(value: Any) -> bool:
    return any(isinstance(entry, Record) and "id" in entry for entry in as_list(value))
