"""The manual's examples run, its links lead somewhere, and so do the docstrings' examples."""

import doctest
import os
import pkgutil
import re
import shlex
import shutil
import subprocess
import sys
from importlib import import_module

import pytest

import paperclass
from tests.conftest import FIXTURES, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "paperclass" / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    """Blocks marked `sh` and `python` need nothing but a clone; `bash` and `py` ones need more."""
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


@pytest.mark.skipif(os.name != "posix", reason="the examples are for a Unix shell")
@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "sh")], ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    shutil.copytree(FIXTURES, tmp_path / "fixtures")
    shutil.copytree(ROOT / "paperclass", tmp_path / "paperclass")
    monkeypatch.chdir(tmp_path)
    script = re.sub("(?m)^python3?", shlex.quote(sys.executable), "".join(blocks(page, "sh")))
    done = subprocess.run(["sh", "-ec", script], capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stderr
    exec("".join(blocks(page, "python")), {})


@each_page
def test_links_lead_to_files_and_headings(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall("(?m)^#+ (.*)", target.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


def test_the_docstrings_examples_run():
    names = [module.name for module in pkgutil.walk_packages(paperclass.__path__, "paperclass.")]
    results = [doctest.testmod(module) for module in (paperclass, *map(import_module, names))]
    assert sum(result.attempted for result in results) > 0
    assert sum(result.failed for result in results) == 0
