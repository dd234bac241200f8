import textwrap
from dataclasses import replace

import pytest

from paperclass.writers.safe import markdown_line
from tests.writers.samples import ANALYZED, FAILED, saying, written


def test_reading_notes(tmp_path):
    file = tmp_path / "a (1)" / "p1.pdf"
    file.parent.mkdir()
    file.touch()
    notes = written("markdown", replace(ANALYZED, source=str(file)), FAILED, folder=tmp_path)
    assert notes == textwrap.dedent("""\
        # Reading notes

        ## Lattices for Recipe Parsing

        - **Source:** [a (1)/p1.pdf](a%20%281%29/p1.pdf)
        - **Topics:** Parsing 93% · Tagging, Chunking 61%
        - **Title:** Lattices (method) · Recipe Parsing (problem)
        - **Problem:** Recipes lack structure. (p. 1)
        - **Method:** We tag each step with a lattice. (p. 2)
        - **Data:** none found
        - **Result:** Accuracy rises to 91%.
        - **Outline:**
          - 1 Introduction
          - 2 Model
            - 2.1 Pruning

        ## scan

        - **Source:** papers/scan.pdf
        - **Failed:** it has no text: run OCR first
        """)


@pytest.mark.parametrize(
    ("text", "escaped"),
    [
        ("*a* _b_ `c` ~d~ $e$", r"\*a\* \_b\_ \`c\` \~d\~ \$e\$"),
        ("![a](b) <i> &lt; R & D", r"!\[a\](b) &lt;i> \&lt; R & D"),
        ("https://example.org www.example.org", r"https\://example.org www\.example.org"),
        ("a\n# b", r"a \# b"),
        ("    1. Introduction", r"1\. Introduction"),
        ("2) Model", r"2\) Model"),
        ("> a", r"\> a"),
        ("---", r"\---"),
    ],
)
def test_markup_is_escaped(text, escaped):
    assert markdown_line(text) == escaped


def test_every_field_is_escaped():
    notes = written("markdown", saying("<b>[x](y)"))
    assert "<b" not in notes
    assert "[x]" not in notes
