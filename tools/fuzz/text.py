"""Fuzzes the parser: `python -m tools.fuzz.text FOLDER -max_total_time=600`. Needs atheris."""

import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["ptxkit"]):
    import ptxkit.rules
    import ptxkit.serialization
    from tools.fuzz.invariants import check_text

ROOT = Path(__file__).parent.parent.parent
HEADER = ".version 9.5\n.target sm_100a\n.address_size 64\n"
KERNEL = HEADER + ".entry k() {\n.reg .pred %p<9>;\n.reg .b32 %r<99>;\n.reg .b64 %rd<99>;\n"


def write_seeds(folder: Path) -> None:
    """Each statement of the samples alone: short inputs run faster."""
    paths = [*ROOT.glob("samples/*.ptx"), *ROOT.glob("tests/**/*.ptx")]
    nodes = (n for path in paths for n in ptxkit.walk(ptxkit.parse_file(path, tolerant=True)))
    texts = {str(node) for node in nodes if isinstance(node, ptxkit.Statement)}
    folder.mkdir(exist_ok=True)
    for number, text in enumerate(sorted(each for each in texts if len(each) < 400)):
        (folder / f"seed-{number}").write_text(text)


def fuzz(data: bytes) -> None:
    text = data.decode("utf-8", "surrogateescape")
    check_text(HEADER + text)
    check_text(f"{KERNEL}{text}\n}}")


if __name__ == "__main__":
    write_seeds(Path(sys.argv[1]))
    atheris.Setup(sys.argv, fuzz)
    atheris.Fuzz()
