"""The survey page: its markup, and its behaviour in Chromium where that is installed."""

import html
import json
import os
import re
import shutil
import subprocess
from dataclasses import replace
from html.parser import HTMLParser
from pathlib import Path

import pytest

from paperclass.paper import Topic
from tests.writers.samples import ANALYZED, CLASSIFIED, FAILED, saying, written

MARKUP = "\"'><img src=x></script><b id=injected>"
LIBRARY = (
    replace(ANALYZED, fingerprint="same"),
    replace(
        CLASSIFIED, title="Crème Brûlée", topics=(Topic("Parsing", 0.4),), topic_status="unsure"
    ),
    replace(CLASSIFIED, title="Soup " + "x" * 200, topics=(), topic_status="out_of_scope"),
    FAILED,
    replace(ANALYZED, source="copy/p1.pdf", fingerprint="same"),
    saying(MARKUP),
)


def elements(page):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(page)
    return found


def urls(page):
    return [a[name] for _, a in elements(page) for name in ("href", "src") if name in a]


def test_text_adds_no_element_and_no_attribute():
    def shape(text):
        return [(tag, list(a)) for tag, a in elements(written("html", saying(text)))]

    assert shape(MARKUP) == shape("plain")


def test_the_page_asks_for_nothing_else():
    page = written("html", *LIBRARY)
    assert urls(page) == ["#paper-4", "#paper-0"]
    assert "default-src 'none'" in page
    assert "unsafe" not in page


def test_links_are_relative_and_lead_to_the_page_of_each_sentence(tmp_path):
    file = tmp_path / "papers" / "a #1 é.pdf"
    file.parent.mkdir()
    file.touch()
    paper = replace(ANALYZED, source=str(file))
    failed = replace(FAILED, source=str(file), error=f"{file}: it is damaged")
    page = written("html", paper, failed, folder=tmp_path / "out")
    url = "../papers/a%20%231%20%C3%A9.pdf"
    assert urls(page) == [url, url + "#page=1", url + "#page=2", url]
    assert tmp_path.name not in page


@pytest.mark.skipif(os.name == "nt", reason="Windows forbids colons in file names")
def test_a_source_never_becomes_a_script_or_a_remote_address(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("javascript:x").touch()
    sources = ("javascript:x", "https://example.org/a.pdf", "-", "")
    page = written("html", *(replace(CLASSIFIED, source=source) for source in sources))
    assert urls(page) == ["javascript%3Ax"]


def test_the_page_reads_without_its_script():
    page = written("html", *LIBRARY)
    assert re.findall(r'<span>([\w ,]+)</span> <b>(\d+)</b>(?:<svg.*?width="(.*?)")?', page) == [
        ("All", "6", ""),
        ("Unsure", "2", ""),
        ("Out of scope", "1", ""),
        ("Duplicates", "2", ""),
        ("Failed", "1", ""),
        ("All topics", "6", ""),
        ("Parsing", "3", "100.0%"),
        ("Tagging, Chunking", "2", "66.7%"),
    ]
    assert '<mark data-role="method">Lattices</mark> for <mark data-role="problem">' in page
    assert '<li aria-level="2">2.1 Pruning</li>' in page


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    """What driver.html saw as it used the page, in a frame as narrow as a phone."""
    chromium = shutil.which("chromium") or pytest.skip("there is no chromium on PATH")
    folder = tmp_path_factory.mktemp("survey")
    (folder / "survey.html").write_text(written("html", *LIBRARY), "utf-8")
    driver = Path(shutil.copy(Path(__file__).with_name("driver.html"), folder))
    flags = (
        "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
        " --disable-component-update --disable-sync --allow-file-access-from-files --dump-dom"
    )
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command = [chromium, *flags.split(), *as_root, f"--user-data-dir={folder / 'profile'}"]
    run = subprocess.run([*command, driver.as_uri()], capture_output=True, timeout=120, check=True)
    return json.loads(html.unescape(re.search("<output>(.*?)</output>", run.stdout.decode())[1]))


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        ("at first", [0, 1, 2, 3, 4, 5]),
        ("a topic", [0, 1, 4]),
        ("a topic and a flag", [1]),
        ("the summary", "Showing 1 of 6 · Unsure · Parsing"),
        ("the chart's counts", ["2", "1", "0", "1"]),
        ("show all", [0, 1, 2, 3, 4, 5]),
        ("out of scope", [2]),
        ("duplicates", [0, 4]),
        ("failed", [3]),
        ("words without accents", [1]),
        ("words of a heading and a sentence", [0, 4]),
        ("a word that labels every digest", []),
        ("a link to a hidden duplicate", [0, 1, 2, 3, 4, 5]),
        ("the style applies", True),
        ("it fits a phone", True),
        ("another script runs", False),
    ],
)
def test_in_a_browser(seen, step, expected):
    assert seen[step] == expected
