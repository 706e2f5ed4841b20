"""Times `diff` beside parsing both files: `python -m benchmarks.comparing [FILE...]`.

Each file is compared with a much changed copy: one instruction in five is dropped, doubled or
swapped with another, and then every register and label is renumbered.
"""

import random
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean

import ptxkit
from benchmarks.compare import measure_files, print_row
from benchmarks.measure import median_seconds
from ptxkit import edit

_CHANGED_SHARE = 0.2


def much_changed(text: str) -> str:
    rng, pieces, end = random.Random(0), [], 0
    for function in ptxkit.parse(text).functions:
        spans = [inst.span for inst in function.instructions()]
        for at, span in enumerate(spans):
            if rng.random() < _CHANGED_SHARE:
                near = spans[max(0, at - rng.randrange(1, 20))]
                own, other = text[span.start : span.end], text[near.start : near.end]
                pieces += [text[end : span.start], rng.choice(["", f"{own}\n\t{own}", other])]
                end = span.end
    return str(edit.rename_canonically(ptxkit.parse("".join(pieces) + text[end:])))


def seconds(path: Path, repeats: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        changed = Path(folder, "changed.ptx")
        text = much_changed(path.read_text("utf-8", "surrogateescape"))
        changed.write_text(text, "utf-8", "surrogateescape")
        ours, both = [sys.executable, "-m", "ptxkit"], [str(path), str(changed)]
        return median_seconds({name: [*ours, name, *both] for name in ("parse", "diff")}, repeats)


def main() -> None:
    columns = measure_files(seconds, __doc__, sample="matmul.ptx", repeats=5)
    for name in columns[0]:
        print_row(f"{name} both", [column[name] for column in columns], None)
    print_row("diff / parse", [each["diff"] / each["parse"] for each in columns], geometric_mean)


if __name__ == "__main__":
    main()
