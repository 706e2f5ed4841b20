import pytest

from ptxkit import Module, edit, parse
from tests.edit.oracle import assert_valid
from tests.samples import sample


def test_only_the_header_changes():
    text = sample("saxpy")
    module = edit.set_header(parse(text), version="8.0", target="sm_90a")
    assert str(module) == text.replace("version 9.5", "version 8.0").replace("sm_80", "sm_90a")
    assert_valid(module)


def test_options_comments_and_line_ends_stay():
    text = ".version 8.0 // old\r\n.target sm_80, texmode_independent // why\r\n"
    assert str(edit.set_header(parse(text), target="sm_86")) == text.replace("80", "86")


def test_missing_lines_are_added_in_their_order():
    expected = ".version 8.0\n.target sm_80\n"
    assert str(edit.set_header(Module(), version="8.0", target="sm_80")) == expected
    module = edit.set_header(parse(".address_size 64\n"), version="8.0", target="sm_80")
    assert str(module) == f"{expected}.address_size 64\n"


@pytest.mark.parametrize(
    ("header", "message"),
    [
        ({"target": "sm_70"}, "sm_80"),
        ({"version": "6.0"}, "needs PTX 8.0"),
        ({"version": "7.9"}, "not a PTX version"),
        ({"target": "sm80"}, "not a target"),
    ],
)
def test_a_header_that_the_code_does_not_meet_is_refused(header, message):
    with pytest.raises(ValueError, match=message):
        edit.set_header(parse(sample("matmul")), **header)


def test_a_refusal_names_the_instruction_that_needs_more():
    text = ".version 8.0\n.target sm_90\n.entry k() {\n  barrier.cluster.wait;\n}"
    with pytest.raises(ValueError, match=r"^k\.ptx:4:3: the header cannot be changed: .*sm_90"):
        edit.set_header(parse(text, file="k.ptx"), target="sm_80")


@pytest.mark.parametrize("header", [{"version": 8.1}, {"target": 90}])
def test_a_number_is_no_version_or_target(header):
    with pytest.raises(TypeError, match="as text"):
        edit.set_header(Module(), **header)
