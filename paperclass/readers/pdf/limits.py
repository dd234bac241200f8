"""What one PDF may cost. Every limit lies well above a thesis."""

from paperclass.errors import InputError

MEGABYTE = 1_000_000
MAX_STREAM = 100  # megabytes in one stream, inflated
MAX_OBJECT = MEGABYTE  # bytes of one object's syntax; what lies beyond is not parsed
MAX_STRING = 100_000  # bytes that one operator shows
MAX_PAGES = 5_000
MAX_NESTING = 50  # levels of arrays, dictionaries, references, page-tree nodes or forms
MAX_TOKENS = 2_000_000  # on one page or form, apart from those that draw paths
MAX_STRINGS = 250_000  # on one page or form
MAX_RUNS = 1_000_000  # stretches of text in the whole file
MAX_STEPS = 30_000_000  # a step is about one byte of text, table entry or operand
PART = 500  # steps to open a page, a node of the page tree, a form or a font
BYTES_PER_STEP = 16  # of data that is inflated or searched, but not parsed


def check(amount: float, limit: int, unit: str) -> None:
    if amount > limit:
        raise InputError(
            f"the PDF has more than {limit:,} {unit}; split it, or print it to a new PDF"
        )


def check_nesting(depth: int) -> None:
    check(depth, MAX_NESTING, "levels of nesting, or refers to itself")


class Budget:
    """The work done on one file. Shared parts count each time they are used."""

    def __init__(self) -> None:
        self.steps = 0

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > MAX_STEPS:
            check(self.steps, MAX_STEPS, "steps of work in it")
