"""A small editor with no screen, which talks to a real `ptxkit server` over its stdio.

The tests, the benchmark and the fuzzer share it. It sends plain JSON, so it can send wrong JSON
too, and it fails on any byte of output that is not part of a message.
"""

import json
import re
import subprocess
import sys
import tempfile
import time
from itertools import count
from queue import Empty, Queue
from threading import Thread

MARKDOWN = ["markdown", "plaintext"]
RICH = {
    "workspace": {"workspaceEdit": {"documentChanges": True}},
    "textDocument": {
        "publishDiagnostics": {"relatedInformation": True, "versionSupport": True},
        "hover": {"contentFormat": MARKDOWN},
        "completion": {"completionItem": {"documentationFormat": MARKDOWN}},
        "signatureHelp": {
            "signatureInformation": {
                "documentationFormat": MARKDOWN,
                "parameterInformation": {"labelOffsetSupport": True},
                "activeParameterSupport": True,
            }
        },
        "codeAction": {
            "codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}},
            "isPreferredSupport": True,
        },
        "rename": {"prepareSupport": True},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
    },
}
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Refused(Exception):
    def __init__(self, error):
        super().__init__(error["message"], error.get("data"))
        self.code, self.message = error["code"], error["message"]


class Editor:
    def __init__(self, *options, patience=60):
        self.patience, self.encoding = patience, "utf-16"
        self.texts, self.versions, self.heard = {}, {}, []
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 (for the server's life)
        command = [sys.executable, "-m", "ptxkit", "server", *options]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": self._log}
        self.process = subprocess.Popen(command, **pipes)
        self._ids, self._inbox = count(1), Queue()
        Thread(target=self._listen, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.process.stdin.close()
        self._log.close()

    def _listen(self):
        headers = b""
        with self.process.stdout as output:
            while line := output.readline():
                headers += line
                if line == b"\r\n":
                    found = re.fullmatch(
                        rb"Content-Length: (\d+)\r\n(Content-Type: .*\n)?\r\n", headers
                    )
                    if not found:
                        break
                    self._inbox.put(json.loads(output.read(int(found[1]))))
                    headers = b""
        self._inbox.put(EOFError(f"the server has ended, or wrote what is no message: {headers}"))

    def errors(self):
        """What the server has written to stderr."""
        self._log.seek(0)
        return self._log.read().decode(errors="replace")

    def write(self, body):
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()

    def notify(self, method, params=None, **more):
        message = {"jsonrpc": "2.0", "method": method, **more}
        self.write(
            json.dumps(message if params is None else {**message, "params": params}).encode()
        )

    def send(self, method, params=None):
        self.notify(method, params, id=(number := next(self._ids)))
        return number

    def request(self, method, params=None):
        return self.answer(self.send(method, params))

    def answer(self, number):
        response = self.wait_for(lambda each: each.get("id") == number)
        if "error" in response:
            raise Refused(response["error"])
        return response["result"]

    def wait_for(self, is_wanted):
        """Takes the first such message. All others stay in `heard`."""
        deadline, seen = time.monotonic() + self.patience, 0
        while True:
            for at in range(seen, len(self.heard)):
                if is_wanted(self.heard[at]):
                    return self.heard.pop(at)
            seen = len(self.heard)
            try:
                message = self._inbox.get(timeout=max(deadline - time.monotonic(), 0))
            except Empty:
                raise TimeoutError(f"{self.heard[-3:]}\n{self.errors()}") from None
            if isinstance(message, Exception):
                raise EOFError(f"{message}\n{self.errors()}")
            self.heard.append(message)

    def initialize(self, capabilities=RICH, folder=None):
        params = {"processId": None, "rootUri": folder and folder.as_uri()}
        offered = self.request("initialize", {**params, "capabilities": capabilities})
        self.encoding = offered["capabilities"]["positionEncoding"]
        self.notify("initialized", {})
        return offered["capabilities"]

    def open(self, uri, text, language="ptx"):
        self.texts[uri], self.versions[uri] = text, self.versions.get(uri, 0) + 1
        item = {"uri": uri, "languageId": language, "version": self.versions[uri], "text": text}
        self.notify("textDocument/didOpen", {"textDocument": item})

    def close(self, uri):
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri}})

    def edit(self, uri, start, end, new):
        """Returns the moment at which it was sent."""
        change, text = {"range": self.range(uri, start, end), "text": new}, self.texts[uri]
        self.texts[uri] = text[:start] + new + text[end:]
        self.versions[uri] += 1
        document, now = {"uri": uri, "version": self.versions[uri]}, time.perf_counter()
        self.notify(
            "textDocument/didChange", {"textDocument": document, "contentChanges": [change]}
        )
        return now

    def replace(self, uri, old, new):
        start = self.texts[uri].index(old)
        self.edit(uri, start, start + len(old), new)

    def apply(self, uri, edits):
        places = [(*self.offsets(uri, each["range"]), each["newText"]) for each in edits]
        for place in reversed(sorted(places, key=lambda each: each[:2])):  # noqa: C413 (ties too)
            self.edit(uri, *place)

    def diagnostics(self, uri, until=lambda codes: True):
        """The next for the present version whose codes pass a test."""

        def is_wanted(message):
            params = message.get("params", {})
            is_present = (params.get("uri"), params.get("version")) == (uri, self.versions[uri])
            return is_present and until([each["code"] for each in params["diagnostics"]])

        return self.wait_for(is_wanted)["params"]["diagnostics"]

    def ask(self, method, uri, offset=None, **params):
        if offset is not None:
            params["position"] = self.position(uri, offset)
        return self.request(f"textDocument/{method}", {"textDocument": {"uri": uri}, **params})

    def position(self, uri, offset):
        before = self.texts[uri][:offset]
        line = before.count("\n") + before.count("\r") - before.count("\r\n")
        last = before[max(before.rfind("\n"), before.rfind("\r")) + 1 :]
        codec, size = _CODECS[self.encoding]
        return {"line": line, "character": len(last.encode(codec, "surrogatepass")) // size}

    def range(self, uri, start, end):
        return {"start": self.position(uri, start), "end": self.position(uri, end)}

    def offsets(self, uri, range):
        text, (codec, size) = self.texts[uri], _CODECS[self.encoding]
        starts = [0, *(each.end() for each in re.finditer("\r\n?|\n", text))]

        def offset(line, character):
            rest = text[starts[line] : starts[line] + character].encode(codec, "surrogatepass")
            return starts[line] + len(rest[: character * size].decode(codec, "surrogatepass"))

        return offset(**range["start"]), offset(**range["end"])

    def text_in(self, uri, range):
        return self.texts[uri][slice(*self.offsets(uri, range))]
