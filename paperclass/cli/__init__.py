"""The command line: parse, call, and set the exit status."""

import gc
import os
import signal
import sys
from importlib import import_module

from paperclass.cli.options import parse
from paperclass.errors import PaperclassError

_SIGNALLED, _SIGPIPE = 128, 13  # a shell reports a signal as 128 plus its number
_OBJECTS_PER_COLLECTION = 100_000  # collecting garbage while modules and models load wastes time


def main() -> None:
    """Run the command that the process was given, and exit."""
    for number in {signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)}:
        if signal.getsignal(number) == signal.SIG_DFL:  # `nohup` is heeded
            signal.signal(number, _interrupt)
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    try:
        status = run(sys.argv[1:])
    except KeyboardInterrupt as stop:  # files are tidied by now; a normal exit would flush
        os._exit(_SIGNALLED + (stop.args or [signal.SIGINT])[0])
    except BrokenPipeError:
        os._exit(_SIGNALLED + _SIGPIPE)
    gc.freeze()  # or Python would search the models for cycles as it exits
    sys.exit(status)


def run(arguments: list[str]) -> int:
    """0 if all was done, 1 if some inputs failed and the rest were done, 2 if nothing was."""
    options = parse(arguments)
    from paperclass.cli.console import Console  # only now, so that --help is quick
    from paperclass.cli.job import Job

    console = Console()
    try:
        command = getattr(import_module(f"paperclass.cli.{options.module}"), options.command)
        command(Job(options, console))
    except (PaperclassError, MemoryError) as error:
        console.complain(str(error) or "out of memory: try fewer papers, or --jobs 1")
        return 2
    finally:
        console.clear()
    return console.status


def _interrupt(number: int, frame: object) -> None:
    raise KeyboardInterrupt(number)
