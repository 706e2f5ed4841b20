"""Times `ptxkit server` over its protocol, beside `check`: `python -m benchmarks.server [FILE...]`.

Each function in turn gets a slip in its middle, which is then undone. Worse slips follow, in the
largest function. An edit's time runs from sending it until its diagnostics have come. It needs
Linux, for the server's CPU time and memory.
"""

import argparse
import re
import sys
import tempfile
import time
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import ptxkit
from benchmarks.compare import SAMPLES
from benchmarks.measure import run
from tools.editor import Editor

_COPIES = 300
_HOVERS = 40


def cpu_seconds(pid):
    tasks = Path(f"/proc/{pid}/task").iterdir()
    return sum(int((each / "schedstat").read_text().split()[0]) for each in tasks) / 1e9


def resident_mib(pid):
    return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


class Bench:
    def __init__(self, editor, path):
        self.editor, self.uri, self.pid = editor, path.resolve().as_uri(), editor.process.pid
        self.text = path.read_bytes().decode("utf-8", "replace")
        self.places = []  # for each function, its size and the end of its middle instruction
        for function in ptxkit.parse(self.text, tolerant=True).functions:
            if code := list(function.instructions()):
                size = function.span.end - function.span.start
                self.places.append((size, code[len(code) // 2].span.end - 1))

    def timed(self, send, wait):
        """Seconds on the clock, and of the server's CPU. `send` returns the moment of sending."""
        before = cpu_seconds(self.pid)
        sent = send()
        wait()
        return time.perf_counter() - sent, cpu_seconds(self.pid) - before

    def open(self):
        def send():
            self.editor.open(self.uri, self.text)
            return time.perf_counter()

        def hover():
            assert self.editor.ask("hover", self.uri, self.text.index(".target") + 1)

        opening = self.timed(send, hover)
        rest = self.timed(time.perf_counter, lambda: self.editor.diagnostics(self.uri))
        return opening, (opening[0] + rest[0], opening[1] + rest[1])

    def wait_for_lint(self):
        """Its findings are then part of every publication, as they are for a user."""
        used = None
        while True:
            time.sleep(2)
            lists = Path(f"/proc/{self.pid}/task").glob("*/children")
            pids = [self.pid, *(pid for each in lists for pid in each.read_text().split())]
            before, used = used, sum(map(cpu_seconds, pids))
            if before and used - before < 0.02:
                return

    def slip(self, at, typed=" x"):
        """The times of making a slip and of undoing it."""
        editor, uri = self.editor, self.uri
        editor.heard.clear()
        found = []
        times = [
            self.timed(
                partial(editor.edit, uri, *change), lambda: found.append(editor.diagnostics(uri))
            )
            for change in ((at, at, typed), (at, at + len(typed), ""))
        ]
        with_slip, without = (sum(each["severity"] == 1 for each in own) for own in found)
        assert with_slip > without, f"{typed!r} was not reported"
        return times

    def slips_by_kind(self):
        """Where the worst slips go, and what is typed there."""
        text, (_, at) = self.text, max(self.places)
        yield "the largest function: an operand", at, " x"
        yield "... an open `{`", at + 1, "{"
        yield "... a stray `}`", at + 1, "}"
        yield "... an open `/*`", at + 1, "/*"
        yield "... its registers' declaration", text.rindex("%r<", 0, at) + 2, "x"
        yield "... its heading", max(text.rfind(each, 0, at) for each in (".entry", ".func")), "x "
        if (section := text.find(".debug_info\n")) >= 0:
            yield "debug data", text.index(".b8", section), "x "
        yield "the module's target", text.index(".target sm_") + len(".target sm_"), "x"

    def hovers_while_busy(self):
        """A new target makes the server check and lint every function again."""
        editor, uri = self.editor, self.uri
        at, opcode, numbers = self.text.index(".target sm_"), self.text.index("ret;"), []

        def send():
            place = {"textDocument": {"uri": uri}, "position": editor.position(uri, opcode)}
            numbers.append(editor.send("textDocument/hover", place))
            return time.perf_counter()

        editor.edit(uri, at, at, ".target sm_0\n")
        editor.diagnostics(uri)
        editor.edit(uri, at, at + len(".target sm_0\n"), "")
        for _ in range(_HOVERS):
            yield self.timed(send, lambda: editor.answer(numbers[-1]))
            time.sleep(0.05)


def check_seconds(path):
    start = time.perf_counter()
    cost, _ = run([sys.executable, "-m", "ptxkit", "check", str(path)])
    return time.perf_counter() - start, cost.seconds


def measure(path, edits):
    with Editor(patience=600) as editor:
        editor.initialize()
        bench, checks = Bench(editor, path), [check_seconds(path)]
        hovered, opened = bench.open()
        bench.wait_for_lint()
        times, memory = [], []
        for number, (size, at) in enumerate(islice(cycle(bench.places), edits // 2)):
            times += [(size, each) for each in bench.slip(at)]
            memory.append(resident_mib(bench.pid))
            if number % (edits // 8 + 1) == 0:
                checks.append(check_seconds(path))
        largest = max(bench.places)
        rows = {
            "ptxkit check": checks,
            "first hover, while opening": [hovered],
            "first diagnostics": [opened],
            "an edit, median": [each for _, each in times],
        }
        for title, at, typed in bench.slips_by_kind():
            rounds = zip(*(bench.slip(at, typed) for _ in range(5)), strict=True)
            rows[title] = max(rounds, key=median)  # making it or undoing it, whichever is slower
        rows["the slowest hover, while busy"] = [max(bench.hovers_while_busy())]
    print(f"{path.name}: {len(bench.places)} functions, the largest {largest[0] // 1000} kB")
    print(f"{'':34}{'ms':>8}{'check / this':>14}{'CPU ms':>8}{'check / this':>14}")
    peers = [median(each) for each in zip(*checks, strict=True)]
    for title, values in rows.items():
        medians = zip(map(median, zip(*values, strict=True)), peers, strict=True)
        print(
            f"{title:34}" + "".join(f"{own * 1000:8.0f}{peer / own:14.1f}" for own, peer in medians)
        )
    fifth = max(len(memory) // 5, 1)
    peaks = (max(memory[at : at + fifth]) for at in range(0, len(memory), fifth))
    print(
        f"peak MiB in each fifth of {len(times)} edits: {' '.join(f'{each:.0f}' for each in peaks)}"
    )


def many_kernels(folder):
    text = (SAMPLES / "reduce.ptx").read_text()
    kernel = max(ptxkit.parse(text).kernels, key=lambda each: each.span.end - each.span.start)
    own = text[kernel.span.start : kernel.span.end]
    copies = (own.replace(kernel.name, f"copy_{number}") for number in range(_COPIES))
    (path := Path(folder) / "many_kernels.ptx").write_text("\n".join([text, *copies]))
    return path


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="by default, copies of a sample")
    parser.add_argument("--edits", type=int, default=1000)
    arguments = parser.parse_args()
    if sys.platform != "linux":
        return print("the server is timed only on Linux")
    with tempfile.TemporaryDirectory() as folder:
        for path in arguments.files or [many_kernels(folder)]:
            measure(path, arguments.edits)
    return None


if __name__ == "__main__":
    main()
