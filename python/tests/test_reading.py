"""Files are read as the command reads them."""

from pathlib import Path

import pytest

import posgame


def test_a_skipped_line_is_named(tmp_path: Path) -> None:
    (tmp_path / "pairs.txt").write_text("Pairs\n1 2\n3 4\n")
    with pytest.warns(posgame.GameWarning, match="line 1: `Pairs` is skipped"):
        game = posgame.Game(tmp_path / "pairs.txt")
    assert game.vertices == ("1", "2", "3", "4")


def test_a_line_with_two_readings_is_refused(tmp_path: Path) -> None:
    (tmp_path / "counts.txt").write_text("4 2\n1 2\n3 4\n")
    with pytest.raises(ValueError, match="line 1: `4 2` may be a header"):
        posgame.Game(tmp_path / "counts.txt")
    assert posgame.Game(tmp_path / "counts.txt", format="sets").vertices == ("4", "2", "1", "3")
