"""Each request, through the protocol. What the answers say is tested in `tests/ide`."""

import pytest

from tests.server.texts import CUDA, SOUND, URI
from tools.editor import Refused

TEXT = SOUND.replace("    mul.wide", "    /* \U0001d11e */ mul.wide").replace("\n", "\r\n")
FORMAT = {"options": {"tabSize": 4, "insertSpaces": True}}


@pytest.fixture
def edited(editor):
    """Its functions have been parsed at different times."""
    editor.open(URI, TEXT.replace("add.s32", "\r\nadd.s32"))
    editor.diagnostics(URI)
    editor.replace(URI, "\r\nadd.s32", "add.s32")
    return editor


def test_hover(edited):
    found = edited.ask("hover", URI, TEXT.index("%rd2, %r1"))
    assert edited.text_in(URI, found["range"]) == "%rd2"
    assert found["contents"]["kind"] == "markdown"
    assert "4 * tid.x" in found["contents"]["value"]


def test_completion_replaces_the_word_and_resolves_its_text(edited):
    edited.replace(URI, "mov.f32 %f1, 0f3FC00000;", "ld.glo")
    found = edited.ask("completion", URI, edited.texts[URI].index("ld.glo") + 6)
    item = next(each for each in found["items"] if "global" in each["label"])
    edited.apply(URI, [item["textEdit"]])
    assert "    ld.global\r\n" in edited.texts[URI]
    assert "global" in edited.request("completionItem/resolve", item)["documentation"]["value"]


def test_signature_help_marks_the_operand(edited):
    found = edited.ask("signatureHelp", URI, TEXT.index("%r1, 4"))
    signature = found["signatures"][found["activeSignature"]]
    start, end = signature["parameters"][found["activeParameter"]]["label"]
    assert signature["label"].startswith("mul.wide.u32")
    assert signature["label"][start:end].startswith("a")


def test_definition_references_and_highlights(edited):
    at = TEXT.index("[data]") + 1
    assert edited.offsets(URI, edited.ask("definition", URI, at)["range"])[0] == TEXT.index("data")
    for with_declaration in (True, False):
        found = edited.ask("references", URI, at, context={"includeDeclaration": with_declaration})
        assert [edited.text_in(URI, each["range"]) for each in found] == ["data"] * (
            1 + with_declaration
        )
    kinds = [each["kind"] for each in edited.ask("documentHighlight", URI, TEXT.index("%rd2"))]
    assert kinds[-2:] == [3, 2]  # a write, then a read


def test_rename_and_its_refusal(edited):
    at = TEXT.index("[data]") + 1
    assert edited.text_in(URI, edited.ask("prepareRename", URI, at)) == "data"
    with pytest.raises(Refused, match="not a PTX name"):
        edited.ask("rename", URI, at, newName="1 2")
    edited.apply(URI, edited.ask("rename", URI, at, newName="out")["documentChanges"][0]["edits"])
    assert edited.texts[URI] == TEXT.replace("data", "out")


def test_formatting(edited):
    edited.replace(URI, "mov.u32 %r1, ", "mov.u32   %r1,")
    before, start = edited.texts[URI], TEXT.index("mov.u32")
    line = edited.range(URI, start, before.index(";", start))
    edited.apply(URI, edited.ask("rangeFormatting", URI, range=line, **FORMAT))
    assert "%r1, %tid.x" in edited.texts[URI]
    edited.apply(URI, edited.ask("formatting", URI, **FORMAT))
    assert edited.ask("formatting", URI, **FORMAT) == []
    assert "".join(edited.texts[URI].split()) == "".join(before.split())


def test_outline_folds_and_hints(edited):
    symbols = edited.ask("documentSymbol", URI)
    assert [edited.text_in(URI, each["selectionRange"]) for each in symbols] == ["twice", "scale"]
    assert [each["name"] for each in symbols[1]["children"]] == ["data"]
    assert len(edited.ask("foldingRange", URI)) == 2
    (hint,) = edited.ask("inlayHint", URI, range=edited.range(URI, 0, len(TEXT)))
    assert "1.5" in hint["label"]
    assert hint["position"]["line"] == TEXT[: TEXT.index("0f3FC")].count("\n")


def test_semantic_tokens_cover_whole_words(edited):
    data, words, line, column = edited.ask("semanticTokens/full", URI)["data"], [], 0, 0
    for down, right, length in zip(data[::5], data[1::5], data[2::5], strict=True):
        line, column = line + down, right if down else column + right
        start, end = ({"line": line, "character": each} for each in (column, column + length))
        words.append(edited.text_in(URI, {"start": start, "end": end}))
    at = words.index("mul")
    assert words[at - 1 : at + 6] == [
        "/* \U0001d11e */",
        "mul",
        ".wide",
        ".u32",
        "%rd2",
        "%r1",
        "4",
    ]
    part = edited.ask("semanticTokens/range", URI, range=edited.range(URI, 0, 5))
    assert part["data"] == data[:5]


def test_a_loc_leads_to_the_source(editor, tmp_path):
    (source := tmp_path / "my kernel.cu").write_text("\n\n  out[i] = 1.5f;\n")
    uri = (tmp_path / "k.ptx").as_uri()
    text = SOUND.replace("    mov.f32", ".loc 1 3 3\nmov.f32") + '.file 1 "my kernel.cu"\n'
    editor.open(uri, text)
    found = editor.ask("definition", uri, text.index(".loc") + 7)
    assert (found["uri"], found["range"]["start"]) == (source.as_uri(), {"line": 2, "character": 2})
    assert [each["target"] for each in editor.ask("documentLink", uri)] == [source.as_uri()]


def test_workspace_symbols_are_those_of_the_editors_text_where_it_has_one(editor):
    for name in ("saved.ptx", "open.ptx"):
        (editor.folder / name).write_text(SOUND.replace("scale", name[:-4] + "_scale"))
    editor.open(uri := (editor.folder / "open.ptx").as_uri(), SOUND.replace("scale", "typed_scale"))
    found = editor.request("workspace/symbol", {"query": "scale"})
    assert {each["name"]: each["location"]["uri"] for each in found} == {
        "typed_scale": uri,
        "saved_scale": (editor.folder / "saved.ptx").as_uri(),
    }


def test_a_source_file_gets_hover_in_its_ptx_and_nothing_else(editor):
    editor.open(URI, CUDA, "cuda")
    at = CUDA.index("laneid")
    assert editor.text_in(URI, editor.ask("hover", URI, at)["range"]) == "%%laneid"
    assert editor.ask("hover", URI, CUDA.index("return")) is None
    for method in ("completion", "definition", "prepareRename", "signatureHelp"):
        assert editor.ask(method, URI, at) is None
    assert editor.ask("rename", URI, at, newName="x") is None
    for method in ("documentSymbol", "foldingRange", "semanticTokens/full"):
        assert editor.ask(method, URI) is None
    assert editor.ask("formatting", URI, **FORMAT) is None


def test_wrong_messages_are_refused_and_the_server_goes_on(edited):
    for method, params, code in [
        ("textDocument/hover", {"textDocument": 3}, -32602),
        ("textDocument/hover", None, -32602),
        ("no/such/method", {}, -32601),
    ]:
        with pytest.raises(Refused) as refusal:
            edited.request(method, params)
        assert refusal.value.code == code
    edited.notify("$/cancelRequest", {"id": 12345})
    edited.write(b"[]")
    assert edited.ask("hover", URI, position={"line": 10**6, "character": 10**6}) is None
    for uri in ("file://[", "file:///a%00b.ptx", "file:rel.ptx", "git:/a.ptx?{}", "\udc80.ptx"):
        edited.open(uri, "\udc80")
        assert edited.diagnostics(uri)
