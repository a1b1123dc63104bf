"""The command line.

Each module here whose name does not start with `_` is one command: it has a function `command`, or a typer `app` of
subcommands. Formats declare more. A command parses, makes one call to `plangraph`, and prints. It imports what it needs
inside its function, so that help and start-up stay quick.
"""

import io
import os
import pkgutil
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import Annotated, Any

import typer

from plangraph.cli._errors import choose_output, print_error, print_json_error
from plangraph.cli._options import CHECKING, PANELS
from plangraph.model.errors import PlangraphError
from plangraph.registry import Format, all_formats
from plangraph.terminal import notice

_INTERRUPTED = 130
_CLOSED_PIPE = 141


def main() -> None:
    # A stream that was closed before the start, as by `>&-`, is None.
    sys.stdout, sys.stderr = (stream or io.StringIO() for stream in (sys.stdout, sys.stderr))
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace")
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except (KeyboardInterrupt, OSError) as error:
        status = _status_after(error)
    # An ordinary exit would free each module and object in turn, and try again to write what could not be written.
    os._exit(status)


def _status_after(error: KeyboardInterrupt | OSError) -> int:
    if isinstance(error, KeyboardInterrupt):
        return _INTERRUPTED
    if isinstance(error, BrokenPipeError):
        return _CLOSED_PIPE
    with suppress(OSError):
        notice(f"error: the output could not be written: {error.strerror}")
    return 2


def run(arguments: Sequence[str]) -> int:
    """Run one command, and give its exit status."""
    choose_output(arguments)
    try:
        _application(arguments[0] if arguments else "")(list(arguments), prog_name="plangraph")
    except SystemExit as exit:
        # Typer turns both a closed pipe and a usage error into an exit, so look at what it was handling.
        if isinstance(handled := exit.__context__, BrokenPipeError):
            raise handled from None
        if usage_message := getattr(handled, "format_message", None):
            print_json_error(PlangraphError(usage_message()))
        return exit.code if isinstance(exit.code, int) else 0
    except BrokenPipeError:
        raise
    except PlangraphError as error:
        print_error(error)
    except OSError as error:
        print_error(PlangraphError(error.strerror or str(error), error.filename and str(error.filename)))
    except Exception as error:
        # Python's own exit status 1 would read as "the plan has findings".
        if os.environ.get("PLANGRAPH_DEBUG"):
            raise
        print_error(PlangraphError(f"internal error: {error!r}. PLANGRAPH_DEBUG=1 shows where"))
    return 2


def _application(wanted: str) -> typer.Typer:
    """Load only the wanted command if it exists, and all of them otherwise."""
    commands = _commands()
    application = typer.Typer(
        no_args_is_help=True, add_completion=wanted not in commands, pretty_exceptions_enable=False
    )
    application.callback()(_plangraph)
    loaded = [(name, *commands[name]()) for name in ([wanted] if wanted in commands else commands)]
    rank = {panel: number for number, panel in enumerate(PANELS)}
    for name, command, panel in sorted(loaded, key=lambda entry: rank.get(entry[2], len(rank))):
        if isinstance(command, typer.Typer):
            application.add_typer(command, name=name, rich_help_panel=panel)
        else:
            application.command(name, rich_help_panel=panel)(command)
    return application


def _commands() -> dict[str, Callable[[], tuple[Any, str]]]:
    """For each command's name, a loader that returns the command and its panel in `--help`."""

    def built_in(file: str) -> tuple[Any, str]:
        module = import_module(f"{__name__}.{file}")
        return getattr(module, "app", None) or module.command, getattr(module, "PANEL", CHECKING)

    def declared(format: Format, name: str) -> tuple[Any, str]:
        return format.load(format.commands[name]), format.title

    files = (module.name for module in pkgutil.iter_modules(__path__) if not module.name.startswith("_"))
    return {
        **{file.rstrip("_").replace("_", "-"): partial(built_in, file) for file in files},
        **{name: partial(declared, format, name) for format in all_formats().values() for name in format.commands},
    }


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"plangraph {version('plangraph')}")
        raise typer.Exit


def _plangraph(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Load a software plan into Neo4j, check it in Cypher, and keep the findings in the graph."""
