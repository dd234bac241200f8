import os
import shutil
import signal
import subprocess
import sys

import pytest

from paperclass.cli import options
from paperclass.cli.console import Console
from paperclass.pipeline.tasks import TASKS
from tests.conftest import FIXTURES, ROOT, python, write_records

PAPERS = FIXTURES / "papers"
PAPER = PAPERS / "parsing.txt"
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and devices")


def start(*arguments):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-m", "paperclass", *map(str, arguments)]
    return subprocess.Popen(command, cwd=ROOT, **pipes)


def test_the_options_offer_what_the_package_has():
    assert options.TASKS == TASKS


@pytest.mark.parametrize("command", [name for name, *_ in options.COMMANDS])
def test_every_help_has_an_example_that_parses(cli, capsys, command):
    with pytest.raises(SystemExit):
        cli(command, "--help")
    example = capsys.readouterr().out.partition("example:")[2].split()
    assert options.parse(example[1:]).command == command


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


@pytest.mark.parametrize("format", options.RESULT_FORMATS)
@pytest.mark.parametrize("command", ["analyze", "classify"])
def test_an_earlier_output_in_the_folder_is_no_paper(cli, tmp_path, command, format):
    shutil.copy(PAPER, tmp_path)
    output = tmp_path / f"out.{format}"
    first, second = (cli(command, tmp_path, "-o", output) for _ in range(2))
    assert (first.status, second.status) == (0, 0)
    assert second.err.startswith(f"1 paper: 1 confident. 1 other file skipped (.{format}).")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "Titel,Zusammenfassung\nA,B\n"),
        ("a.csv", "title,paperclass_source,paperclass_status,Corrected\nA,a,unsure,B\n"),
        ("a.ris", "TY  - JOUR\nN1  - paperclass topics: A\nER  -\nTY  - JOUR\nTI  - B\nER  -\n"),
        ("README.md", "# My notes\n"),
    ],
)
def test_the_users_own_file_in_an_input_folder_is_never_written_over(cli, tmp_path, name, content):
    shutil.copy(PAPER, tmp_path)
    (tmp_path / name).write_text(content)
    status, _, err = cli("classify", tmp_path, "-o", tmp_path / name)
    assert (status, "also an input" in err, (tmp_path / name).read_text()) == (2, True, content)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a name that is not UTF-8")
def test_an_input_with_an_odd_name_is_never_written_over(cli, tmp_path):
    copy = shutil.copy(PAPER, tmp_path / os.fsdecode(b"caf\xe9.txt"))
    assert "also an input" in cli("classify", tmp_path, "-o", copy).err


def test_a_file_that_a_row_names_is_never_written_over_even_if_unreadable(cli, tmp_path):
    (tmp_path / "index.csv").write_text("Title,File\nA,a.txt\nParsing,\n")
    (tmp_path / "a.txt").write_bytes(b"Caf\xe9 parsing")
    for given in tmp_path, tmp_path / "index.csv":
        assert "also an input" in cli("classify", given, "-o", tmp_path / "a.txt").err


@pytest.mark.parametrize("format", ["csv", "jsonl"])
def test_an_empty_output_in_the_folder_does_not_stop_the_next_run(cli, tmp_path, format):
    shutil.copy(PAPER, tmp_path)
    command = "classify", tmp_path, "--only", "no_text", "-o", tmp_path / f"out.{format}"
    assert [cli(*command).status for _ in range(2)] == [0, 0]


def test_an_output_that_a_spreadsheet_saved_again_is_no_paper(cli, tmp_path):
    shutil.copy(PAPER, tmp_path)
    (tmp_path / "old.csv").write_text("title;paperclass_source;paperclass_status;Notes\nA;a;;B\n")
    assert len(cli("classify", tmp_path, "--format", "jsonl").records) == 1


@pytest.mark.parametrize(("given", "status", "lines"), [(".", 0, 2), ("z.jsonl", 2, 1)])
def test_the_file_that_the_shell_appends_to_is_never_read(tmp_path, given, status, lines):
    shutil.copy(PAPER, tmp_path)
    with write_records(tmp_path / "z.jsonl", [{"title": "Parsing"}]).open("ab") as out:
        arguments = ("classify", tmp_path / given, "--format", "jsonl")
        done = python("-m", "paperclass", *arguments, capture_output=False, stdout=out)
    assert (done.returncode, (tmp_path / "z.jsonl").read_text().count("\n")) == (status, lines)


def test_a_row_whose_file_fails_keeps_its_cells(cli, tmp_path):
    (tmp_path / "index.csv").write_text("File,Reviewer\ngone.pdf,Author A\n")
    header, row = cli("classify", tmp_path / "index.csv", "--format", "csv").out.splitlines()
    assert header.startswith("\ufeffFile,Reviewer,paperclass_source,")
    assert row.startswith("gone.pdf,Author A,") and ",failed," in row


def test_a_dash_for_the_output_is_standard_output(cli):
    assert cli("classify", PAPER, "-o", "-", "--format", "jsonl").records[0]["id"] == "parsing"


def test_a_wrong_argument_gets_one_safe_line(cli, capsys):
    with pytest.raises(SystemExit, match="2"):
        cli("classify", PAPER, "--\x1b[31m\n")
    err = capsys.readouterr().err
    assert (err.count("\n"), "\x1b" in err, "--help" in err) == (1, False, True)


@posix
@pytest.mark.parametrize(("closed", "status", "said"), [(1, 2, b"is closed"), (2, 0, b"Parsing")])
def test_a_closed_standard_stream_draws_no_traceback(closed, status, said):
    done = python("-m", "paperclass", "classify", PAPER, preexec_fn=lambda: os.close(closed))
    assert (done.returncode, said in done.stdout + done.stderr) == (status, True)


def test_progress_fits_a_narrow_terminal(monkeypatch, capsys):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(sys.stderr, "fileno", lambda: 2)
    monkeypatch.setattr("paperclass.cli.console._QUIET_SECONDS", -1)
    for columns, line in [(80, "1 of 2 papers, 0:00 left"), (14, "1 of 2 papers")]:
        size = os.terminal_size((columns, 24))
        with monkeypatch.context() as patch:
            patch.setattr(os, "get_terminal_size", lambda _, size=size: size)
            assert list(Console().follow(iter("a"), "papers", lambda: 2)) == ["a"]
        assert capsys.readouterr().err == f"\r{line}\r{' ' * len(line)}\r"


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
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_signal_ends_quietly_and_keeps_the_old_file(tmp_path, name):
    (tmp_path / "out.jsonl").write_text("old")
    with start("classify", PAPER, "missing", "-", "-o", tmp_path / "out.jsonl") as process:
        assert b"missing" in process.stderr.readline()  # one paper is written by now
        process.send_signal(signal.Signals[name])
        assert (process.stderr.read(), process.wait(60)) == (b"", 128 + signal.Signals[name])
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_gets_one_line():
    with open("/dev/full", "wb") as full:
        streams = {"capture_output": False, "stdout": full, "stderr": subprocess.PIPE}
        done = python("-m", "paperclass", "classify", PAPER, **streams)
    assert (done.returncode, done.stderr.count(b"\n"), b"No space" in done.stderr) == (2, 1, True)
