"""Types at random into real files, and asks a server everything: `python -m tools.fuzz.server DIR`.

It fails on a traceback, on an answer that does not come or is not of the protocol's types, and on
errors that differ from those of a fresh `check`. The text at fault is saved.
"""

import argparse
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random

from lsprotocol import converters, types

import ptxkit
from ptxkit.limits import MAX_FUNCTION_ERRORS
from ptxkit.syntax.pieces import change_between
from tools.editor import RICH, Editor, Refused
from tools.fuzz.typing_edits import series

_SUFFIXES = (".ptx", ".cu", ".cuh", ".py")
_NAMES = ("x", "%r1", "%tid", "", "a b", "add", "é")
_FORMAT = {"options": {"tabSize": 4, "insertSpaces": True}}
_ALLOWED = (types.LSPErrorCodes.RequestFailed, types.LSPErrorCodes.ContentModified)
_CONVERTER = converters.get_converter()


def requests(editor, uri, near, random):
    """Each method of a document with its parameters, at the last edit or anywhere."""
    length = len(editor.texts[uri])

    def offset():
        anywhere = random.randrange(length + 1)
        return min(random.choice((anywhere, anywhere, near, near + random.randrange(30))), length)

    def point():
        return {"position": editor.position(uri, offset())}

    def stretch():
        return {"range": editor.range(uri, start := offset(), start + random.randrange(2000))}

    for method in ("hover", "completion", "signatureHelp", "definition", "documentHighlight") * 3:
        yield method, point()
    yield "prepareRename", point()
    yield "references", {**point(), "context": {"includeDeclaration": True}}
    yield "rename", {**point(), "newName": random.choice(_NAMES)}
    yield "codeAction", {**stretch(), "context": {"diagnostics": []}}
    yield "rangeFormatting", {**stretch(), **_FORMAT}
    yield "inlayHint", stretch()
    yield "semanticTokens/range", stretch()
    whole = ("documentSymbol", "foldingRange", "semanticTokens/full", "documentLink", "formatting")
    yield (method := random.choice(whole)), _FORMAT if method == "formatting" else {}


def ask_everything(editor, uri, near, random, counts):
    """All at once, so that the server's threads run side by side."""
    sent = [
        (f"textDocument/{method}", {"textDocument": {"uri": uri}, **params})
        for method, params in requests(editor, uri, near, random)
    ]
    sent.append(("workspace/symbol", {"query": random.choice(_NAMES)}))
    pending = [(editor.send(method, params), method, params) for method, params in sent]
    for number, method, params in pending:  # it grows
        counts["requests"] += 1
        try:
            result = editor.answer(number)
        except Refused as refusal:
            assert refusal.code in _ALLOWED, (method, params, refusal)
            continue
        response = {"jsonrpc": "2.0", "id": number, "result": result}
        _CONVERTER.structure(response, types.METHOD_TO_TYPES[method][1])
        if method == "textDocument/completion" and result and result["items"]:
            again = "completionItem/resolve", random.choice(result["items"])
            pending.append((editor.send(*again), *again))


def assert_checked_afresh(editor, uri, published):
    errors = [each for each in published if each["severity"] == 1]
    fresh = ptxkit.check(ptxkit.parse(editor.texts[uri], tolerant=True))
    expected = [(e.code, e.span.start if e.span else 0) for e in fresh if e.severity == "error"]
    if len(fresh) <= MAX_FUNCTION_ERRORS:
        text = editor.texts[uri]  # no position lies between CR and LF
        whole = [(code, at - (text[at - 1 : at + 1] == "\r\n")) for code, at in expected]
        places = sorted((code, *editor.position(uri, at).values()) for code, at in whole)
        ours = [(e["code"], *map(e["range"]["start"].get, ("line", "character"))) for e in errors]
        assert sorted(ours) == places, set(ours) ^ set(places)


def session(editor, path, random, counts):
    uri, text = path.resolve().as_uri(), path.read_bytes().decode("utf-8", "replace")
    editor.open(uri, text := text.replace("\n", random.choice(("\n", "\n", "\r\n"))), "")
    for new in series(text, random, 6):
        old = editor.texts[uri]
        start, old_end, new_end = change_between(old, new)
        start -= old[start - 1 : start + 1] == "\r\n"
        more = old[old_end - 1 : old_end + 1] == "\r\n"
        editor.edit(uri, start, old_end + more, new[start : new_end + more])
        counts["edits"] += 1
        ask_everything(editor, uri, new_end, random, counts)
        published = editor.diagnostics(uri)
        assert not [each for each in published if "ptxkit failed" in each["message"]], published
        if path.suffix == ".ptx":
            assert_checked_afresh(editor, uri, published)
        assert not editor.errors(), editor.errors()
    editor.close(uri)
    del editor.texts[uri]
    editor.heard.clear()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--largest", type=int, default=100_000, help="in bytes")
    arguments = parser.parse_args()
    found = (path for folder in arguments.folders for path in sorted(folder.rglob("*")))
    paths = [p for p in found if p.suffix in _SUFFIXES and p.stat().st_size <= arguments.largest]
    random, counts, end = Random(arguments.seed), Counter(), time.monotonic() + arguments.seconds
    encoding = ["utf-16", "utf-8", "utf-32"][arguments.seed % 3]
    with Editor() as editor:
        editor.initialize({**RICH, "general": {"positionEncodings": [encoding]}})
        while time.monotonic() < end:
            counts["files"] += 1
            try:
                session(editor, path := random.choice(paths), random, counts)
            except Exception:
                saved = Path(tempfile.mkdtemp()) / path.name
                saved.write_bytes("".join(editor.texts.values()).encode())
                print(f"after {dict(counts)}, this text failed: {saved}", file=sys.stderr)
                raise
    print(", ".join(f"{number:,} {what}" for what, number in counts.items()), "and no failure")


if __name__ == "__main__":
    main()
