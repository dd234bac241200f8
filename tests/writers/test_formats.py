"""What every format promises."""

import io
import random
import re
import subprocess
import sys
from dataclasses import replace

import pytest

from paperclass.cli.options import RESULT_FORMATS
from paperclass.paper import Result
from paperclass.writers import write
from tests.writers.samples import ANALYZED, CLASSIFIED, FAILED, saying, written

AWKWARD = "a 1.-=<&\"'{}\\\t\n\r\x00\x1b\x7f\x85\x9b\xa0é\u2028\u202e\u2066語\udce9😀"


@pytest.mark.parametrize("format", RESULT_FORMATS)
def test_no_control_character_gets_through(format):
    rng = random.Random(0)
    results = [saying("".join(rng.choices(AWKWARD, k=rng.randrange(12)))) for _ in range(100)]
    output = written(format, *results)
    assert output
    assert not re.search("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202e\u2066]", output)


@pytest.mark.parametrize("format", RESULT_FORMATS)
def test_any_mixture_of_results_is_written(format):
    assert "Recipe" not in written(format)
    assert "Recipe" in written(format, FAILED, Result("", ""), CLASSIFIED, ANALYZED)


@pytest.mark.parametrize("format", RESULT_FORMATS)
def test_classified_papers_show_no_digest(format):
    assert "none found" not in written(format, CLASSIFIED)
    assert "key_" not in written(format, CLASSIFIED)


@pytest.mark.parametrize("format", RESULT_FORMATS)
def test_unread_pages_are_named(format):
    assert re.search("314[,;] 315", written(format, replace(CLASSIFIED, unread_pages=(314, 315))))


@pytest.mark.parametrize("format", ["text", "jsonl", "ris", "markdown"])
def test_a_result_is_flushed_before_the_next_is_asked_for(format):
    raw = io.BytesIO()
    out = io.TextIOWrapper(raw, "utf-8")
    seen = []

    def results():
        yield ANALYZED
        seen.append(raw.getvalue())

    write(results(), format, out)
    assert b"Recipes lack structure." in seen[0]


def test_formats_load_on_first_use(request):
    code = "import sys, paperclass.writers; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], cwd=request.config.rootpath)
    assert b"paperclass.writers" in modules
    assert b"paperclass.writers." not in modules
