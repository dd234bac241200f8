"""The command line: parse, call, and set the exit status."""

import os
import sys
from importlib import import_module

from paperclass.cli.options import parser
from paperclass.errors import PaperclassError

_INTERRUPTED, _PIPE_CLOSED = 130, 141  # as a shell reports SIGINT and SIGPIPE


def main() -> None:
    """Run the command that the process was given, and exit."""
    try:
        status = run(sys.argv[1:])
    except (KeyboardInterrupt, BrokenPipeError) as stop:
        # Files are tidied by now. A normal exit would wait for workers, and flush into the pipe.
        os._exit(_INTERRUPTED if isinstance(stop, KeyboardInterrupt) else _PIPE_CLOSED)
    sys.exit(status)


def run(arguments: list[str]) -> int:
    """0 if all was done, 1 if some inputs failed and the rest were done, 2 if nothing was."""
    options = parser().parse_args(arguments or ["--help"])
    from paperclass.cli.console import Console  # only now, so that --help is quick

    console = Console()
    try:
        getattr(import_module(f"paperclass.cli.{options.module}"), options.command)(
            options, console
        )
    except (PaperclassError, MemoryError) as error:
        console.complain(str(error) or "out of memory: try fewer papers, or --jobs 1")
        return 2
    finally:
        console.clear()
    return console.status
