import os
import shutil
import signal
import subprocess
import sys

import pytest

from paperclass import writers
from paperclass.cli import options
from paperclass.pipeline.tasks import TASKS
from paperclass.writers import tables
from tests.conftest import FIXTURES, ROOT, python, write_records

PAPERS = FIXTURES / "papers"
PAPER = PAPERS / "parsing.txt"
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and devices")


def start(*arguments):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-m", "paperclass", *map(str, arguments)]
    return subprocess.Popen(command, cwd=ROOT, **pipes)


def test_the_options_offer_what_the_package_has():
    assert (options.RESULT_FORMATS, options.REPORT_FORMATS) == (writers.FORMATS, tables.FORMATS)
    assert options.TASKS == TASKS


@pytest.mark.parametrize("command", [name for name, *_ in options.COMMANDS])
def test_every_help_has_an_example_that_parses(cli, capsys, command):
    with pytest.raises(SystemExit):
        cli(command, "--help")
    example = capsys.readouterr().out.partition("example:")[2].split()
    assert options.parser().parse_args(example[1:]).command == command


def test_the_terminal_view_ends_with_a_summary(cli):
    status, out, err = cli("analyze", PAPERS)
    assert (status, "Parsing" in out, "\x1b" in out) == (0, True, False)
    assert err.startswith("5 papers: ")
    assert err.endswith("1 out of scope.\n")


def test_bad_inputs_get_a_line_each_and_the_rest_are_done(cli, tmp_path):
    files = {"empty.txt": b"", "binary.txt": bytes(range(256)), "latin.txt": b"Caf\xe9 parsing"}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    inputs = [tmp_path / name for name in (*files, "missing.txt")]
    done = cli("classify", *inputs, PAPER, "--format", "jsonl")
    assert done.status == 1
    assert ["error" in record for record in done.records] == [True] * 4 + [False]
    causes = ["empty", "binary", "--encoding", "no such file"]
    for path, cause, line in zip(inputs, causes, done.err.splitlines(), strict=True):
        assert line.startswith(f"paperclass: {path}: ")
        assert cause in line.removeprefix(f"paperclass: {path}")


def test_if_nothing_is_read_the_status_is_2_and_the_old_output_stays(cli, tmp_path):
    (tmp_path / "out.csv").write_text("old")
    assert cli("classify", "missing.txt", "-o", tmp_path / "out.csv").status == 2
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("name", "begins"),
    [("a.HTML", "<!doctype"), ("a.csv", "\ufeff"), ("a.ris", "ty  -"), ("a.jsonl", '{"id"')],
)
def test_the_format_follows_the_extension(cli, tmp_path, name, begins):
    assert cli("analyze", PAPER, "-o", tmp_path / name).status == 0
    assert (tmp_path / name).read_text("utf-8").lower().startswith(begins)


def test_an_unknown_extension_is_not_guessed(cli, tmp_path):
    status, _, err = cli("analyze", PAPER, "-o", tmp_path / "a.xlsx")
    assert (status, "--format" in err, list(tmp_path.iterdir())) == (2, True, [])


@pytest.mark.parametrize("given", ["parsing.txt", "."])
def test_an_input_is_never_written_over(cli, tmp_path, given):
    copy = shutil.copy(PAPER, tmp_path)
    status, _, err = cli("analyze", tmp_path / given, "-o", copy)
    assert (status, "also an input" in err) == (2, True)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [PAPER.read_bytes()]


def test_only_lists_the_papers_to_review(cli):
    done = cli("classify", PAPERS, "--only", "out_of_scope", "--format", "jsonl")
    assert [record["id"] for record in done.records] == ["botany"]


def test_output_is_utf8_whatever_the_locale():
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    paper = '{"title": "Parsing Łódź"}\n'.encode()
    done = python("-m", "paperclass", "classify", "-", input=paper, env=ascii_only)
    assert "Łódź" in done.stdout.decode()


@posix
def test_a_closed_pipe_ends_quietly(records, tmp_path):
    with start("classify", write_records(tmp_path / "many.jsonl", records * 60)) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait(60)) == (b"", 141)


@posix
def test_an_interrupt_ends_quietly_and_keeps_the_old_file(tmp_path):
    (tmp_path / "out.jsonl").write_text("old")
    with start("classify", PAPER, "missing", "-", "-o", tmp_path / "out.jsonl") as process:
        assert b"missing" in process.stderr.readline()  # one paper is written by now
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait(60)) == (b"", 130)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_gets_one_line():
    with open("/dev/full", "wb") as full:
        streams = {"capture_output": False, "stdout": full, "stderr": subprocess.PIPE}
        done = python("-m", "paperclass", "classify", PAPER, **streams)
    assert (done.returncode, done.stderr.count(b"\n"), b"No space" in done.stderr) == (2, 1, True)
