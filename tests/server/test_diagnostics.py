"""Diagnostics and quick fixes, through the protocol."""

import json

import pytest

from tests.server.texts import CUDA, PYTHON, SLOW, SOUND, TILE, URI


def fixes(editor, uri, diagnostic):
    return editor.ask("codeAction", uri, range=diagnostic["range"], context={"diagnostics": []})


def take(editor, uri, action):
    (change,) = action["edit"]["documentChanges"]
    assert change["textDocument"] == {"uri": uri, "version": editor.versions[uri]}
    editor.apply(uri, change["edits"])


def test_an_error_comes_as_it_is_typed_and_goes_with_its_quick_fix(editor):
    editor.open(URI, SOUND)
    assert editor.diagnostics(URI) == []
    editor.replace(URI, "%tid.x;", "%tid.x")
    (problem,) = editor.diagnostics(URI)
    assert (problem["code"], problem["severity"], problem["source"]) == (
        "missing-semicolon",
        1,
        "ptxkit",
    )
    (action,) = fixes(editor, URI, problem)
    assert (action["title"], action["isPreferred"]) == ("Add `;`", True)
    take(editor, URI, action)
    assert (editor.texts[URI], editor.diagnostics(URI)) == (SOUND, [])


def test_a_related_place_and_its_line_follow_an_edit_in_another_function(editor):
    editor.open(URI, SOUND.replace("mov.f32", ".reg .b64 data;\nmov.f32"))
    editor.diagnostics(URI)
    editor.replace(URI, "ret;", "\n\nret;")
    problem = next(each for each in editor.diagnostics(URI) if each["code"] == "duplicate-name")
    (related,) = problem["relatedInformation"]
    assert editor.text_in(URI, related["location"]["range"]) == ".param .u64 data"
    assert related["message"] == "`data` is declared on line 12"


@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_places_are_right_after_odd_characters(editor, newline):
    text = "\ufeff" + SOUND.replace("    mov.u32", "\f/* é\U0001d11e\u2028 */ mov.u32").replace(
        "\n", newline
    )
    editor.open(URI, text)
    editor.replace(URI, "%tid.x", "%tdi.x")
    found = {each["code"]: editor.text_in(URI, each["range"]) for each in editor.diagnostics(URI)}
    assert found == {"byte-order-mark": "\ufeff", "undeclared-name": "%tdi"}


def test_lint_comes_after_a_pause_and_a_comment_silences_it(editor):
    editor.open(URI, SLOW)
    assert editor.diagnostics(URI) == []
    (finding,) = editor.diagnostics(URI)
    assert (finding["code"], finding["severity"]) == ("uncoalesced-access", 2)
    assert editor.text_in(URI, finding["range"]) == "st.global.f32 [%rd3], %f1;"
    take(editor, URI, fixes(editor, URI, finding)[-1])
    assert "    // ptxkit: ignore[uncoalesced-access]\n    st.global" in editor.texts[URI]
    editor.replace(URI, "    ret;\n}\n\n", "    div.s32 sum, sum, %r9;\n}\n\n")
    assert [each["code"] for each in editor.diagnostics(URI)] == ["undeclared-name"]


def test_nothing_is_published_for_a_version_that_the_server_knows_to_be_old(editor):
    editor.open(URI, SLOW)
    for number in range(20):
        editor.replace(URI, "mov.u32 %r1", f"bra L{number};\nmov.u32 %r1")
    editor.ask("foldingRange", URI)
    versions = [each["params"]["version"] for each in editor.heard]
    assert versions == sorted(versions)
    for each in editor.heard:  # each has just the errors of its own text
        typed = each["params"]["version"] - (editor.versions[URI] - 20)
        assert [d["code"] for d in each["params"]["diagnostics"]] in (
            ["undeclared-name"] * typed,
            ["uncoalesced-access"] * (not typed),
        )
    editor.heard[:] = [e for e in editor.heard if e["params"]["version"] == editor.versions[URI]]
    assert len(editor.diagnostics(URI)) == 20
    assert editor.heard == []


def test_closing_clears_the_diagnostics(editor):
    editor.open(URI, "nonsense")
    assert editor.diagnostics(URI)
    editor.close(URI)
    cleared = editor.wait_for(lambda each: each.get("method") == "textDocument/publishDiagnostics")
    assert cleared["params"] == {"uri": URI, "diagnostics": []}
    assert editor.ask("hover", URI, 0) is None


def test_the_configuration_is_read_again_when_it_changes(editor, tmp_path):
    def saved(name, text):
        (folder / name).write_text(text)
        editor.notify("workspace/didChangeWatchedFiles", {"changes": []})

    (folder := tmp_path / "a b#é%41").mkdir()
    uri = (folder / "fill.ptx").as_uri()
    (folder / "fill.json").write_text(json.dumps({"name": "fill", "num_warps": 2}))
    editor.open(uri, TILE, language="")
    assert editor.diagnostics(uri, until=bool)[0]["code"] == "out-of-bounds"

    saved("ptxkit.toml", "ignore = [")
    message = editor.wait_for(lambda each: each.get("method") == "window/showMessage")
    assert f"{folder / 'ptxkit.toml'}: this is not TOML" in message["params"]["message"]
    assert editor.diagnostics(uri, until=bool)[0]["code"] == "out-of-bounds"

    editor.replace(uri, "st.shared", "bra nowhere;\nst.shared")
    editor.diagnostics(uri, until=lambda codes: codes == ["undeclared-name"])
    (folder / "ptxkit.toml").write_text('ignore = ["undeclared-name"]')  # with no notice
    assert editor.diagnostics(uri) == []


@pytest.mark.parametrize(
    ("uri", "language", "text", "wrong", "right"),
    [
        ("file:///a/k.cuh", "", CUDA, ".sta", ".sat"),
        ("untitled:1", "cuda-cpp", "\ufeff" + CUDA.replace("\n", "\r\n"), ".sta", ".sat"),
        ("untitled:2", "python", "\ufeff" + PYTHON, ".aprox", ".approx"),
    ],
    ids=["cuda", "saved-on-windows", "python"],
)
def test_inline_ptx_is_checked_and_mended_in_place(editor, uri, language, text, wrong, right):
    editor.open(uri, text, language)
    (problem,) = editor.diagnostics(uri)
    assert editor.text_in(uri, problem["range"]) == wrong
    take(editor, uri, next(each for each in fixes(editor, uri, problem) if right in each["title"]))
    assert (editor.texts[uri], editor.diagnostics(uri)) == (text.replace(wrong, right), [])
