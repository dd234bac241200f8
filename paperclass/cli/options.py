"""The commands and their options. Nothing heavy is imported here, so `--help` is quick."""

import argparse

from paperclass import __version__

RESULT_FORMATS = ("text", "jsonl", "csv", "tsv", "ris", "markdown", "html")
REPORT_FORMATS = ("text", "markdown", "json")
SETTINGS = ("feature_set", "weights", "df_cut", "k", "variant", "thresholds", "groups")
TASKS = ("topics", "headings", "sections", "titles", "sentences")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str):  # type: ignore[no-untyped-def]
        """One line, like every other error, in which no argument can act on the terminal."""
        from paperclass.writers.safe import printable

        self.exit(2, f"paperclass: {printable(message)}; see `{self.prog} --help`\n")


def parse(arguments: list[str]) -> argparse.Namespace:
    """The options of a command line. For speed, only a command that it names gets any."""
    top = _Parser(
        prog="paperclass",
        description="Say what scientific papers are about: their topics, their sections,\n"
        "and their Problem, Method, Data and Result.",
        epilog="example:\n  paperclass analyze papers/ --output survey.html",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    top.add_argument("--version", action="version", version=f"paperclass {__version__}")
    commands = top.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, module, job, example, *groups in COMMANDS:
        command = commands.add_parser(
            name,
            help=job,
            description=job[0].upper() + job[1:] + ".",
            epilog=f"example:\n  paperclass {name} {example}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        command.set_defaults(module=module)
        for group in groups if name in arguments else ():
            group(command)
    return top.parse_args(arguments or ["--help"])


def _papers(p: _Parser) -> None:
    p.add_argument("inputs", nargs="+", metavar="INPUT", help="a file, a folder, or - for stdin")
    _output(p, RESULT_FORMATS)
    _models(p)
    p.add_argument("--top", type=int, metavar="K", help="give each paper its K likeliest topics")
    p.add_argument("--threshold", type=float, metavar="P", help="give the topics that reach P")
    p.add_argument(
        "--only",
        action="append",
        choices=("confident", "unsure", "out_of_scope", "no_text"),
        help="list only papers of this status, for review; repeatable",
    )


def _train(p: _Parser) -> None:
    _corpus(p)
    p.add_argument("-o", "--output", required=True, metavar="FILE", help="where to save the model")
    p.add_argument("--format", choices=REPORT_FORMATS, default="text", help="of the report")
    _models(p, "sentences: read the papers with this headings, sections or titles model")


def _evaluate(p: _Parser) -> None:
    _corpus(p)
    _output(p, REPORT_FORMATS)
    _models(p, "score this model, and train none")
    p.add_argument("--folds", type=int, default=10, metavar="K", help="default: 10")
    p.add_argument("--predictions", metavar="FILE", help="save each paper's topics, for compare")


def _compare(p: _Parser) -> None:
    p.add_argument("inputs", nargs=1, metavar="GOLD", help="the labelled corpus")
    p.add_argument("a", metavar="A", help="one system's answers, as JSON Lines")
    p.add_argument("b", metavar="B", help="the other's")
    _output(p, REPORT_FORMATS)
    p.add_argument("--rounds", type=int, default=100_000, metavar="R", help="default: 100000")
    p.add_argument("--one-sided", action="store_true", help="test only whether A is the better")


def _explain(p: _Parser) -> None:
    p.add_argument("inputs", nargs=1, metavar="INPUT", help="a paper, or a file of several")
    p.add_argument("--id", help="which paper, if the input holds several")
    p.add_argument("--task", choices=TASKS, help="explain one task; default: all")
    _output(p, REPORT_FORMATS)
    _models(p)


def _inspect(p: _Parser) -> None:
    p.add_argument("file", nargs="?", metavar="MODEL", help="default: the bundled one of --task")
    p.add_argument("--task", choices=TASKS, default="topics", help="default: topics")
    _output(p, REPORT_FORMATS)


def _reproduce(p: _Parser) -> None:
    p.add_argument(
        "inputs",
        nargs=1,
        metavar="CORPUS",
        help="the ACL corpus; or the public data's folder, for both papers' tables",
    )
    p.add_argument("--all", action="store_true", help="every row of the topics paper's tables")
    p.add_argument("--paper", choices=("topics", "rhetoric"), help="one paper's tables only")
    _output(p, REPORT_FORMATS)


def _corpus(p: _Parser) -> None:
    p.add_argument("inputs", nargs="+", metavar="CORPUS", help="labelled papers: files or folders")
    p.add_argument("--task", choices=TASKS, help="default: topics")
    p.add_argument("--method", help="topics: fused (default), backoff, binary, mlknn or bayes")
    add = p.add_argument_group("the published methods' settings").add_argument
    add("--feature-set", help="all, taic, taic+bigram, taic+signoun or taic+bigram+signoun")
    add("--weights", help="tfidf or binary")
    add("--df-cut", action=argparse.BooleanOptionalAction, help="drop features of one paper only")
    add("--k", type=int, help="mlknn: how many neighbours")
    add("--variant", type=str.upper, help="backoff: BM1 to BM6")
    add("--thresholds", type=_percentages, help="backoff: four percentages, as in 80-80-80-50")
    add("--groups", type=_names, help="sentences: feature groups, as in sectionClass,lexical")


def _output(p: _Parser, formats: tuple[str, ...]) -> None:
    p.set_defaults(formats=formats)
    p.add_argument("-o", "--output", type=_file, metavar="FILE", help="default: standard output")
    p.add_argument("--format", choices=formats, help="default: by --output's extension, else text")


def _models(p: _Parser, help: str = "use this in place of the bundled one; repeatable") -> None:
    p.add_argument("--model", action="append", default=[], metavar="FILE", help=help)


def _common(p: _Parser) -> None:
    p.add_argument("--encoding", default="utf-8", help="of text files; default: utf-8")
    p.add_argument(
        "--column",
        action="append",
        default=[],
        type=_assignment,
        metavar="FIELD=HEADER",
        help="the column that holds id, title, abstract, text, labels or file; repeatable",
    )
    p.add_argument("--jobs", type=int, metavar="N", help="most processes; default: every core")
    p.add_argument("--seed", type=int, default=0, help="fixes all that is random; default: 0")


def _file(name: str) -> str | None:
    return None if name in ("-", "/dev/stdout") else name


def _percentages(text: str) -> tuple[float, ...]:
    try:
        numbers = [float(part) for part in text.replace(",", "-").split("-")]
    except ValueError:
        raise argparse.ArgumentTypeError("write four percentages, as in 80-80-80-50") from None
    return tuple(n / 100 if max(numbers) > 1 else n for n in numbers)


def _names(text: str) -> tuple[str, ...]:
    return tuple(text.replace(",", " ").split())


def _assignment(text: str) -> tuple[str, str]:
    field, _, header = text.partition("=")
    if not header:
        raise argparse.ArgumentTypeError("write FIELD=HEADER, as in labels=Track")
    return field.strip().lower(), header


# Each command's name, module, job, example, and then its options.
COMMANDS = (
    ("analyze", "answers", "give each paper's topics, sections and key sentences",
     "papers/ --output survey.html", _papers, _common),
    ("classify", "answers", "give each paper's topics alone, and so faster",
     "new.csv --model tracks.model --top 2 --output routed.csv", _papers, _common),
    ("train", "learning", "learn from labelled papers, and save the model",
     "past.csv --column labels=Track --output tracks.model", _train, _common),
    ("evaluate", "learning", "cross-validate a method, or score a saved model",
     "corpus/ --method backoff --predictions backoff.jsonl", _evaluate, _common),
    ("compare", "audit", "test whether two systems' topics differ significantly",
     "corpus/ fused.jsonl backoff.jsonl", _compare, _common),
    ("explain", "audit", "show why a paper got its answers, down to the arithmetic",
     "paper.pdf --task topics", _explain, _common),
    ("inspect", "audit", "show a model's labels, settings, origin and strongest features",
     "tracks.model --format json", _inspect),
    ("reproduce", "audit", "rerun the published tables, and set them beside ours",
     "CorpusACL/ --all", _reproduce, _common),
)  # fmt: skip
