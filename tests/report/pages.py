"""Writes reports, reads their records back, and has the inputs that several tests share."""

import base64
import gzip
import io
import json
import re
import shutil
from contextlib import chdir, redirect_stderr

from ptxkit.cli import main
from tests.samples import HEADER, ROOT, sample

ATTACK = "</script><img src=//127.0.0.1:1/x onerror=alert(1)><!-- &amp; ${1}"
_PART = re.compile(r'<script type="text/plain" id="([\w-]+)">([^<]*)</script>')


class Report:
    """A run of the command in a folder. ptxas runs only if an option asks for it."""

    def __init__(self, folder, *words, output="report.html"):
        quick = [] if "--resources" in words else ["--no-resources"]
        with chdir(folder), redirect_stderr(io.TextIOWrapper(io.BytesIO(), "utf-8")) as said:
            self.status = main(["report", *map(str, words), *quick, "-o", output])
        said.seek(0)
        self.said, self.path = said.read(), folder / output
        self.html = self.path.read_text("utf-8") if self.path.is_file() else ""
        self.records = {
            name: json.loads(gzip.decompress(base64.b64decode(text)))
            for name, text in _PART.findall(self.html)
        }
        self.index = self.records.get("index")

    def holds(self, text):
        return text in self.html or json.dumps(text)[1:-1] in json.dumps(self.records)

    def unit(self, title):
        """The first of that title, with its code under `part`."""
        return next(
            unit | {"part": self.records[f"unit-{at}-{own}"], "number": own}
            for at, module in enumerate(self.index["modules"])
            for own, unit in enumerate(module["units"])
            if unit["title"] == title
        )

    def line(self, title, text):
        return next(each for each in self.unit(title)["part"]["lines"] if text in each["text"])


def copy_samples(folder):
    """All with one time, whatever a checkout gave them."""
    shutil.copytree(ROOT / "samples", folder / "samples", copy_function=shutil.copyfile)
    return folder


def with_source(path, *lines, name="k"):
    """A module whose instructions come from these lines of a file."""
    body = "".join(f".loc 1 {line} 1\nmov.u32 %r0, {line};\n" for line in lines)
    return f'{HEADER}.file 1 "{path}"\n.entry {name}()\n{{\n.reg .b32 %r<1>;\n{body}ret;\n}}\n'


def two_builds(folder):
    """`transpose` gains padding, `direct` is renamed, and `tiled` stays as it is."""
    text = sample("transpose")
    start, middle, end = (
        text.index(f".visible .entry {n}(") for n in ("tiled", "ordered", "padded")
    )
    files = text[text.index("\t.file") :]
    old = text[:end].replace("ordered(", "transpose(") + files
    new = text[:start].replace("direct", "straight") + text[start:middle]
    (folder / "old.ptx").write_text(old)
    (folder / "new.ptx").write_text(new + text[end:].replace("padded(", "transpose("))
    return Report(folder, "--against", "old.ptx", "new.ptx", "--block", "32,8", output="two.html")


def hostile(folder):
    """Markup in a file's name, a source path, a source line, comments and an error's message."""
    name = "<img src=x onerror=alert(1)>"
    (folder / f"{name}.cu").write_bytes(f"int a; // {ATTACK} \u202e\x1b".encode() + b"\xff\n")
    text = with_source(f"{name}.cu", 1, name="__proto__").replace("ret;", f"ret; // {ATTACK}")
    text += f'.entry constructor()\n{{\n/* {ATTACK}\n{ATTACK} */ mov.u32 "<b>";\n}}\n'
    (folder / f"{name}.ptx").write_text(text)
    return Report(folder, f"{name}.ptx", output="hostile.html")
