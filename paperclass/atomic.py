"""Writing a file so that it is either whole or untouched."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from paperclass.errors import OutputError


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Open a hidden file beside `path`, which takes its place if the block ends well."""
    try:
        target = os.path.realpath(path)
    except (TypeError, ValueError):
        raise OutputError(f"{path!r}: not a path; name a file") from None
    draft = os.path.join(os.path.dirname(target), f".paperclass-{os.urandom(6).hex()}.part")
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # a pipe or a device
            with open(path, "wb") as file:
                yield file
            return
        with open(draft, "xb") as file:
            # A read-only file is refused, and a private one stays private.
            with suppress(FileNotFoundError), open(target, "r+b") as old:
                os.chmod(draft, stat.S_IMODE(os.stat(old.fileno()).st_mode))
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    except (OutputError, BrokenPipeError):
        raise
    except OSError as error:
        raise OutputError(f"{os.fspath(path)}: cannot be written: {error.strerror}") from error
    finally:
        with suppress(OSError):
            os.remove(draft)
