"""The rules of the house: the top level, the order of the layers, the standard library only."""

import ast
import subprocess
import sys

import pytest

from tests.conftest import ROOT

PACKAGE = ROOT / "paperclass"
LAYERS = [
    {"paper", "errors"},
    {"text", "learn", "evaluation", "atomic"},
    {"readers", "structure", "titles"},
    {"topics", "rhetoric"},
    {"store"},
    {"pipeline"},
    {"writers", "experiments"},
    {"api", "cli"},
    {"__init__", "__main__"},
]
LAYER = {name: number for number, names in enumerate(LAYERS) for name in names}
BANNED = {"ctypes", "pickle", "marshal", "socket", "http", "ssl", "subprocess", "urllib.request"}
MODULES = sorted(PACKAGE.rglob("*.py"))


def imports(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_the_top_level_is_fixed():
    if not (ROOT / ".git").exists():
        pytest.skip("only a git checkout tells the project's files from a user's")
    tracked = subprocess.check_output(["git", "ls-files"], cwd=ROOT, text=True).splitlines()
    names = {path.split("/")[0] for path in tracked if not path.startswith(".")}
    assert names == {"paperclass", "tests", "fixtures", "pyproject.toml", "README.md", "LICENSE"}


@pytest.mark.parametrize("path", MODULES, ids=lambda path: str(path.relative_to(PACKAGE)))
def test_a_module_uses_only_the_standard_library_and_lower_layers(path):
    own, tree = path.relative_to(PACKAGE).parts[0].removesuffix(".py"), ast.parse(path.read_bytes())
    for name in imports(tree):
        top, second, *_ = [*name.split("."), ""]
        if top != "paperclass":
            assert top in sys.stdlib_module_names
            assert not {top, f"{top}.{second}"} & BANNED
        elif second not in (own, "__version__"):
            assert LAYER[second] < LAYER[own], f"{own} imports {name}"
    assert not {n.id for n in ast.walk(tree) if isinstance(n, ast.Name)} & {"eval", "exec"}


def test_the_bundled_models_stay_under_8_mb():
    sizes = [path.stat().st_size for path in (PACKAGE / "data").glob("*.model")]
    assert len(sizes) == 5
    assert sum(sizes) <= 8_000_000
