"""Where the program starts."""

import gc
import sys


def main() -> None:
    # The hook runs after each of an agent's edits, and loading the command line would take most of its time.
    if sys.argv[1:] == ["hook"]:
        from plangraph.agents import hook

        sys.exit(hook.main())
    # A command is short-lived and makes many objects, so cycle collection would only cost time.
    gc.disable()
    from plangraph import cli

    cli.main()


if __name__ == "__main__":
    main()
