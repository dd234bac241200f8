import pytest

from paperclass.readers.latex import plain_text
from tests.readers.reading import only, outcomes, saved


@pytest.fixture
def bib(tmp_path):
    return lambda text: saved(tmp_path / "b.bib", text)


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"{\"o} \"{o} \"o \c c \v{s} {\'\i} \'{\i} na\"\i ve \H{o}", "ö ö ö ç š í í naïve ő"),
        (r"Stra\ss e {\O}re {\l}", "Straße Øre ł"),
        (r"\emph{very} {\bf bold} \textbf {{BLEU}}", "very bold BLEU"),
        (r"5\% \& \$3 \{x\} a\_b 7% more", "5% & $3 {x} a_b 7% more"),
        ("``a''~1--2---b\n  c", "“a” 1–2—b c"),
        (r"$\lambda$-calculus in \LaTeX{} by \url{x}", "λ-calculus in LaTeX by x"),
    ],
)
def test_latex(latex, text):
    assert plain_text(latex) == text


def test_every_field_survives_in_order(bib):
    paper = only(
        bib(
            '@String(ex = "Example")\n@preamble{"x"}\n@comment{jabref: a;}\n'
            '@InProceedings ( a:1 ,\n TITLE = "A {"}B{"} \\"o", % why\n'
            " Book-Title = Ex # { {Press}}, month = jan, url = {x/~a--b}, file = {C:\\}\n)"
        )
    )
    assert paper.id == "a:1"
    assert paper.fields == (
        ("entrytype", "inproceedings"),
        ("title", 'A "B" ö'),
        ("book-title", "Example Press"),
        ("month", "jan"),
        ("url", "x/~a--b"),
        ("file", "C:\\"),
    )


@pytest.mark.parametrize(
    "fields",
    [
        "keywords = {{A, B}, C}",
        "keywords = {A, B; C}",
        "keywords = {{A, B}}, keywords = {C}",
        "keywords = {}, author_keywords = {A, B|C}",
    ],
)
def test_keywords(bib, fields):
    assert only(bib(f"@misc{{k, {fields}}}")).labels == ("A, B", "C")


def test_stray_text_joined_entries_and_missing_keys(bib):
    text = "From a@b (x)\n%@misc{old, title={X}}\n"
    text += "@misc{a,title={A}}@misc{,title={B}}\n@misc{title={C}}\n@misc{d}"
    found = [(paper.id, paper.title) for paper in outcomes(bib(text))]
    assert found == [("a", "A"), ("b:3", "B"), ("b:4", "C"), ("d", "")]


@pytest.mark.parametrize("broken", ["title = {Open {", 'title = "Open', "title {T}}", "year = 1,"])
def test_a_broken_entry_is_named_by_its_line_and_spoils_no_other(bib, broken):
    path = bib(f"@misc{{a}}\n\n@misc{{b,\n{broken}\n@misc{{c}}")
    first, message, last = outcomes(path)
    assert (first.id, last.id) == ("a", "c")
    assert message.startswith(f"{path}, line 3: ")


def test_macros_cannot_fill_the_memory(bib):
    text = '@string{a = "laugh"}\n' + "@string{a = a # a # a # a}\n" * 40 + "@misc{k, title = a}"
    assert "expand too far" in outcomes(bib(text))[0]


def test_a_file_without_entries(bib):
    assert "no BibTeX entry" in only(bib("Session expired"))


def test_symbols_keep_their_meaning():
    latex = r"5 \textmu g, $p \le 0.05$, $\eta \rightarrow \infty$, \textit{in} {\sc vivo}\par"
    assert plain_text(latex) == "5 μg, p ≤0.05, η→∞, in vivo"
    assert plain_text(r"\ac{CNN} \num{10}") == "CNN 10"


def test_a_body_of_authors_a_doi_and_a_handle_in_an_abstract_stay_whole(bib):
    fields = (
        "author = {A, B and {Fish and Game}}, doi = {10.1/3\\_5}, abstract = {By\n@me (a bot).}"
    )
    paper = only(bib(f"@misc{{k, {fields}}}"))
    assert paper.fields[1:3] == (("author", "A, B; Fish and Game"), ("doi", "10.1/3_5"))
    assert paper.abstract == "By @me (a bot)."
