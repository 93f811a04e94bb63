import pytest

from bmcp.errors import CallError
from bmcp.gateway.saving import Saver

resource = pytest.importorskip("resource")


@pytest.fixture
def small_disk():
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)

    def save(saver, *texts):
        blocks = [{"data": text, "mime": "text/plain", "save": f"{text[0]} {len(text)}"} for text in texts]
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
        try:
            return saver.save(blocks, "https://CON:1/../x")
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)

    return save


def test_a_write_that_fails_leaves_no_half_file(tmp_path, small_disk):
    saver = Saver(str(tmp_path))
    with pytest.raises(CallError, match="too large"):
        small_disk(saver, "a", "b" * 2000)
    assert not list(tmp_path.iterdir())
    small_disk(saver, "c")
    with pytest.raises(CallError, match="too large"):
        small_disk(saver, "c" * 2000)
    assert [(file.name[16:], file.read_text()) for file in tmp_path.iterdir()] == [("con.txt", "c")]


def test_a_file_that_the_user_has_changed_is_not_added_to(tmp_path, small_disk):
    saver = Saver(str(tmp_path))
    small_disk(saver, "a")
    next(tmp_path.iterdir()).write_text("mine")
    small_disk(saver, "aa")
    assert {file.read_text() for file in tmp_path.iterdir()} == {"mine", "aa"}


def test_a_part_is_written_once_however_often_it_is_given(tmp_path, small_disk):
    saver = Saver(str(tmp_path))
    with pytest.raises(CallError):
        small_disk(saver, "a", "b" * 2000)
    for text in ("a", "aa", "aa", "a", "aaa"):
        small_disk(saver, text)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["a" * 6]
