"""Short ways to run the readers in tests."""

from pathlib import Path

from paperclass.errors import InputError
from paperclass.readers import scan

FIXTURES = Path(__file__).parents[2] / "fixtures"


def outcomes(*inputs, **settings):
    """For each entry, its Paper or its error message."""
    found = []
    for entry in scan(inputs, **settings):
        try:
            found.append(entry.read())
        except InputError as error:
            assert len(str(error).splitlines()) == 1
            found.append(str(error))
    return found


def only(*inputs, **settings):
    """The outcome of an input that has just one."""
    (outcome,) = outcomes(*inputs, **settings)
    return outcome


def saved(path, content):
    """Write text or bytes, making any folders on the way, and give the path."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path
