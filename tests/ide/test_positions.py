"""Lines and columns as editors count them."""

import re
from random import Random

import pytest

from ptxkit.ide import positions
from ptxkit.ide.positions import ColumnUnit, Lines, TextRange

CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def counted(text, offset, unit):
    codec, size = CODECS[unit]
    *above, last = re.split("\r\n|\r|\n", text[:offset])
    return len(above), len(last.encode(codec, "surrogatepass")) // size


@pytest.mark.parametrize("unit", ColumnUnit)
def test_positions_stay_right_through_edits(unit, monkeypatch):
    monkeypatch.setattr(positions, "_STRIDE", 3)
    random, lines = Random(1), Lines("", unit)
    for _ in range(300):
        start = random.randrange(len(lines.text) + 1)
        end = min(start + random.randrange(3 + len(lines.text) // 8), len(lines.text))
        new = "".join(random.choices("ab\r\n\r\n\f\ufeffé\U0001d11e\u2028\udc80", k=4))
        text = lines.text[:start] + new + lines.text[end:]
        lines = lines.replaced(TextRange(start, end), new)
        assert lines.text == text
        for offset in random.sample(range(len(text) + 1), 5):
            whole = offset - (text[offset - 1 : offset + 1] == "\r\n")
            assert lines.position(offset) == counted(text, whole, unit)
            assert lines.offset(*counted(text, whole, unit)) == whole


def test_a_place_that_does_not_exist_is_the_nearest_that_does():
    lines = Lines("a\U0001d11eb\r\nc")
    assert [lines.offset(0, column) for column in range(7)] == [0, 1, 1, 2, 3, 3, 3]
    assert lines.offset(9, 0) == len(lines.text)
    assert lines.position(99) == (1, 1)
