"""What one PDF may cost. Every limit lies well above a thesis."""

from paperclass.errors import InputError

MEGABYTE = 1 << 20
MAX_FILE = 500 * MEGABYTE
MAX_STREAM = 100 * MEGABYTE  # one stream, inflated
MAX_OBJECT = 4 * MEGABYTE  # one object's syntax; what lies beyond is not parsed
MAX_PAGES = 5_000
MAX_NESTING = 50  # levels of arrays, dictionaries, references, page-tree nodes or forms
MAX_STEPS = 20_000_000  # a step is about one token, table entry or operator
MAX_RUNS = 1_000_000  # stretches of text in the whole file
BYTES_PER_STEP = 32  # of data that is inflated or searched, but not parsed


def too_much(what: str) -> InputError:
    """The refusal of a file that passes a limit."""
    return InputError(f"the PDF {what}; split it, or print it to a new PDF")


class Budget:
    """The work left for one file. Shared parts count each time they are used."""

    def __init__(self) -> None:
        self.steps = MAX_STEPS

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise too_much(f"takes more than {MAX_STEPS:,} steps to read")


def check_nesting(depth: int) -> None:
    if depth > MAX_NESTING:
        raise too_much(f"refers to itself, or nests more than {MAX_NESTING} levels deep")
