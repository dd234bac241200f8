"""Where a command writes: a file that is replaced only if all goes well, or standard output."""

import io
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple, TextIO

from paperclass.atomic import replacing
from paperclass.errors import OutputError
from paperclass.paper import Table


class Output(NamedTuple):
    """An open output, in UTF-8, and how text for people should look on it."""

    out: TextIO
    format: str
    colour: bool = False
    width: int = 100

    def report(self, tables: Iterable[Table], json: str = "") -> None:
        """Write tables; or if JSON is asked for, the `json` of a report with its own shape."""
        from paperclass.writers.tables import write_tables

        if self.format == "json" and json:
            print(json, file=self.out)
        else:
            write_tables(tables, self.format, self.out, colour=self.colour, width=self.width)


@contextmanager
def opened(path: str | None, format: str) -> Iterator[Output]:
    """The file at `path`, or else standard output."""
    if path:
        with replacing(path) as file:
            out = io.TextIOWrapper(file, "utf-8", newline="", write_through=True)
            try:
                yield Output(out, format)
            finally:
                with suppress(OSError):  # `replacing` meets the same error, and reports it
                    out.detach()
        return
    if sys.stdout is None:
        raise OutputError("standard output is closed; open it, or name a file with --output")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    live = sys.stdout.isatty()
    colour = live and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    try:
        yield Output(sys.stdout, format, colour, shutil.get_terminal_size((100, 24)).columns)
        sys.stdout.flush()
    except (OutputError, BrokenPipeError):
        raise
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python would try again as it exits
        raise OutputError(f"standard output cannot be written: {error.strerror}") from error
