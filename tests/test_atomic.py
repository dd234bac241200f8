import errno
import os

import pytest

from paperclass.atomic import replacing
from paperclass.errors import OutputError


@pytest.fixture
def old(tmp_path):
    (tmp_path / "out").write_bytes(b"old")
    return tmp_path / "out"


@pytest.mark.parametrize(
    ("accident", "reported"),
    [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(errno.ENOSPC, "Disk full"), OutputError)],
)
def test_an_accident_leaves_the_old_file_and_nothing_else(old, accident, reported):
    with pytest.raises(reported), replacing(old) as file:
        file.write(b"half")
        raise accident
    assert old.read_bytes() == b"old"
    assert list(old.parent.iterdir()) == [old]


def test_a_read_only_file_is_not_replaced(old):
    old.chmod(0o444)
    if os.access(old, os.W_OK):
        pytest.skip("this user may write to any file")
    with pytest.raises(OutputError, match="Permission denied"), replacing(old):
        pass
    assert [path.read_bytes() for path in old.parent.iterdir()] == [b"old"]


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(OutputError, match=r"nowhere.*cannot be written"):
        replacing(tmp_path / "nowhere" / "out").__enter__()


@pytest.mark.skipif(os.name != "posix", reason="needs modes and links")
def test_a_link_and_a_private_mode_survive(old):
    old.chmod(0o600)
    link = old.with_name("link")
    link.symlink_to(old)
    with replacing(link) as file:
        file.write(b"new")
    assert link.is_symlink()
    assert (old.read_bytes(), old.stat().st_mode & 0o777) == (b"new", 0o600)
