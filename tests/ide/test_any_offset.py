from random import Random

import pytest

from ptxkit.ide.document import Document
from tests.ide.every_feature import ask_at, ask_of_whole
from tests.ide.module import MODULE
from tests.samples import sample
from tools.fuzz.typing_edits import series


@pytest.mark.parametrize("text", [MODULE, sample("syntax")], ids=["module", "syntax"])
def test_every_feature_copes_with_half_typed_code(text):
    random, document = Random(1), Document(text)
    for edited in series(text, random, 10):
        document = document.edited(edited)
        ask_of_whole(document)
        for offset in (0, len(edited), *random.sample(range(len(edited)), 12)):
            ask_at(document, offset)


def test_every_feature_copes_with_each_start_of_a_function():
    text = (
        '.entry k(.param .u32 n) .maxntid 8 { .reg .pred p; L: @!p ld.v2.u8 {a, _}, [n+4]; /* " */'
    )
    for end in range(len(text) + 1):
        ask_of_whole(document := Document(text[:end]))
        ask_at(document, end)
