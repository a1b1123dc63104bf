"""One Markdown document whose headings, table rows or front matter state their dependencies."""

import re
from pathlib import Path
from unicodedata import normalize

from plangraph.files.source import Source
from plangraph.model import translations
from plangraph.registry.documents import document_format

_TRANSLATED = "|".join(translations.LABELS)
_LABEL_OR_COLUMN = (
    rf"(?i)(?:depends(?:[ _-]on)?|dependencies|blocked[ _-]by|{_TRANSLATED})[*_ ]{{0,9}}[:\uff1a|]"
    r"|\|[*_` ]{0,99}(?:dep|blocked|pre|req|need|wait|after)"
)


def guess(source: Source) -> Path | None:
    """Only a file that is named, and only when no other format takes it."""
    from plangraph.files.markdown.task_lists import lists_tasks

    if source.is_folder or source.path.suffix.lower() not in (".md", ".markdown"):
        return None
    text = normalize("NFC", source.text_file(source.path).text)
    return source.path if re.search(_LABEL_OR_COLUMN, text) or lists_tasks(text) else None


FORMAT = document_format(
    "markdown", "Markdown documents", lambda source: None, "reader:read", guess=guess, labels=("Task",)
)
