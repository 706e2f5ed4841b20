import re

from ptxkit.inline.traced import Traced

FILE = r'first "a\tb" second "cd"'


def joined():
    whole = Traced.whole(FILE)
    return Traced.join(
        [whole.cut(7, 11).sub(re.compile(r"\\t"), lambda _: "\t"), whole.cut(21, 23)]
    )


def test_each_character_is_traced_through_cuts_escapes_and_joins():
    text = joined()
    assert text.text == "a\tbcd"
    assert [FILE[slice(*text.origin(at, at + 1))] for at in range(5)] == ["a", r"\t", *"bcd"]
    assert FILE[slice(*text.cut(2).extent(0, 2))] == 'b" second "c'


def test_a_place_in_the_file_is_found_in_the_text():
    assert [joined().offset_of(at) for at in (0, 7, 8, 9, 10, 11, 22)] == [
        None,
        0,
        1,
        1,
        2,
        None,
        4,
    ]


def test_a_range_stops_at_a_gap():
    whole = Traced.whole(FILE)
    assert Traced.join([whole.cut(0, 5), whole.cut(13, 19)]).origin() == (0, 5)


def test_only_a_plain_copy_can_be_edited():
    assert [joined().is_copy(*each) for each in ((3, 5), (1, 2), (2, 4))] == [True, False, False]
