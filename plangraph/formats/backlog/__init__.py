"""Backlog.md's tasks: one Markdown file each, with its fields in the front matter."""

from plangraph.formats.backlog.layout import find
from plangraph.registry.documents import document_format

FORMAT = document_format("backlog", "Backlog.md", find, "reader:read", labels=("Task",))
