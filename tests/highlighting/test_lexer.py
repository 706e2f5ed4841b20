from hypothesis import given, settings
from hypothesis import strategies as st
from pygments import token
from pygments.lexers import get_lexer_by_name, get_lexer_for_filename

from ptxkit.highlighting.lexer import PtxkitLexer
from tests.samples import each_sample

PIECES = [*'.:%$_"#/*\r\n\t ,(0e+é\0\ufeff', "ld", "::", ".source_begin", ".source_end", "%tid"]


def test_pygments_finds_it_and_keeps_its_own():
    assert isinstance(get_lexer_by_name("ptxkit"), PtxkitLexer)
    for stock in (get_lexer_by_name("ptx"), get_lexer_for_filename("saxpy.ptx")):
        assert not isinstance(stock, PtxkitLexer)


@each_sample
def test_valid_ptx_has_no_error_token(text):
    tokens = list(PtxkitLexer().get_tokens(text))
    assert [value for kind, value in tokens if kind is token.Error] == []
    assert (token.Name.Attribute, ".version") in tokens


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_is_kept(text):
    position = 0
    for start, kind, value in PtxkitLexer().get_tokens_unprocessed(text):
        assert (start, value) == (position, text[start : start + len(value)])
        assert kind is not token.Whitespace or not value.strip(" \t\r\n\0\ufeff")
        position += len(value)
    assert position == len(text)
