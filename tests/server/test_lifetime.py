"""From the start of the process to its end, with an editor that can do little."""

import asyncio
import sys

import pytest
from lsprotocol import types
from pygls.lsp.client import LanguageClient

from ptxkit.cli import main
from tests.server.texts import SOUND, URI
from tools.editor import Editor, Refused


def test_a_session_with_another_client_that_is_plain_and_counts_bytes():
    text = SOUND.replace("mov.f32", "/* é */ .reg .b64 data;\nmov.f32")
    line, document = text[: text.index("/* é")].count("\n"), types.TextDocumentIdentifier(URI)
    general = types.GeneralClientCapabilities(position_encodings=["utf-8", "utf-16"])

    async def session():
        client, published = LanguageClient("test", "1"), asyncio.Queue()
        client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda p: published.put_nowait(p))
        await client.start_io(sys.executable, "-m", "ptxkit", "server")
        params = types.InitializeParams(types.ClientCapabilities(general=general))
        offered = (await client.initialize_async(params)).capabilities
        assert (offered.position_encoding, offered.rename_provider) == ("utf-8", True)
        client.initialized(types.InitializedParams())
        item = types.TextDocumentItem(URI, "ptx", 1, text)
        client.text_document_did_open(types.DidOpenTextDocumentParams(item))

        (problem,) = (await published.get()).diagnostics
        assert problem.range.start == types.Position(line, len("    /* é */ .reg .b64 ".encode()))
        assert problem.related_information is None
        assert problem.message.endswith("\n`data` is declared on line 10")
        place = types.HoverParams(document, types.Position(line + 1, 1))
        contents = (await client.text_document_hover_async(place)).contents
        assert contents.kind == types.MarkupKind.PlainText
        assert "mov.f32" in contents.value
        assert not any(mark in contents.value for mark in ("`", "**", "\\"))
        symbols = await client.text_document_document_symbol_async(
            types.DocumentSymbolParams(document)
        )
        assert ("data", "scale") in [(each.name, each.container_name) for each in symbols]

        slip = types.TextDocumentContentChangeWholeDocument(SOUND.replace("mov.f32", "mvo.f32"))
        version = types.VersionedTextDocumentIdentifier(2, URI)
        client.text_document_did_change(types.DidChangeTextDocumentParams(version, [slip]))
        whole = types.Range(types.Position(0, 0), types.Position(99, 0))
        asked = types.CodeActionParams(document, whole, types.CodeActionContext([]))
        assert [e.title for e in await client.text_document_code_action_async(asked)] == [
            "Write `mov`"
        ]

        await client.shutdown_async(None)
        client.exit(None)
        await client.stop()
        return client._server.returncode

    assert asyncio.run(asyncio.wait_for(session(), 60)) == 0


def test_requests_out_of_turn_are_refused_and_an_editor_that_goes_ends_the_server():
    with Editor() as editor:
        with pytest.raises(Refused, match="`initialize` comes first"):
            editor.request("workspace/symbol", {"query": ""})
        editor.initialize({})
        editor.process.stdin.close()
        assert (editor.process.wait(60), editor.errors()) == (1, "")


def test_without_pygls_it_says_what_to_install(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "pygls", None)
    assert main(["server"]) == 2
    assert capsys.readouterr() == (
        "",
        "ptxkit: error: the server needs pygls 3: pip install 'ptxkit[server]'\n",
    )
