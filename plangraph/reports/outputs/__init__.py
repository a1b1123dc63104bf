"""One module for each value of `check --output`. Its `render` turns the reports of all plans into the text to print."""

import pkgutil
from collections.abc import Callable, Sequence
from importlib import import_module

from plangraph.errors import PlangraphError
from plangraph.results import Report

Renderer = Callable[[Sequence[Report]], str]


def output_names() -> list[str]:
    return sorted((module.name for module in pkgutil.iter_modules(__path__)), key=lambda name: (name != "text", name))


def renderer(name: str) -> Renderer:
    if name not in output_names():
        raise PlangraphError(f"there is no output '{name}'; choose from {', '.join(output_names())}")
    render: Renderer = import_module(f"{__name__}.{name}").render
    return render
