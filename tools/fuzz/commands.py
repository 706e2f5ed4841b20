"""Runs commands on mutated modules: `python -m tools.fuzz.commands FOLDER --seconds 600`.

A traceback or a hang is a fault, and its input is kept. Most mutants are still valid, or the
analyses behind the commands would never see them.
"""

import faulthandler
import random
import re
import time
import traceback
from argparse import ArgumentParser
from pathlib import Path
from tempfile import mkdtemp

from tools.fuzz.invariants import check_command

LARGEST = 60_000
PATIENCE = 120  # seconds for one mutant
COMMANDS = [
    "lint {} --verbose",
    "lint {} --block 48,3 --format sarif",
    "report {} -o {}.html",
    "info {} --table",
]
_CONSTANTS = ["0", "1", "-1", "3", "31", "33", "1024", "2147483648", "18446744073709551615"]
_NUMBER = re.compile(r"(?<=[ +])-?\d+(?=[;,\]])")
_NUMBERED_NAME = re.compile(r"([%$][A-Za-z_$]\w*?)\d+\b(?![<:])")


def mutated(text: str, chance: random.Random) -> str:
    for _ in range(chance.choice([1, 2, 4, 8])):
        text = chance.choice([_move_line, _change_number, _change_name])(text, chance)
    return text


def _move_line(text: str, chance: random.Random) -> str:
    """Drops, repeats or moves a line, nearly always an instruction."""
    lines = text.split("\n")
    is_instruction = re.compile(r"\s+[@a-z].*;").match if chance.random() < 0.9 else str.strip
    at = chance.choice([n for n, line in enumerate(lines) if is_instruction(line)] or [0])
    line = lines.pop(at) if chance.random() < 0.7 else lines[at]
    if chance.random() < 0.6:
        lines.insert(max(0, at + chance.randint(-8, 8)), line)
    return "\n".join(lines)


def _change_number(text: str, chance: random.Random) -> str:
    if not (found := [*_NUMBER.finditer(text)]):
        return text
    old = chance.choice(found)
    return text[: old.start()] + chance.choice(_CONSTANTS) + text[old.end() :]


def _change_name(text: str, chance: random.Random) -> str:
    """A register or a label becomes a nearby one of its kind."""
    if not (found := [*_NUMBERED_NAME.finditer(text)]):
        return text
    at = chance.randrange(len(found))
    old = found[at]
    new = chance.choice([each for each in found[max(0, at - 60) : at + 60] if each[1] == old[1]])
    return text[: old.start()] + new[0] + text[old.end() :]


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seconds", type=float, default=600, help="of CPU time")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--command", action="append", help="with {} for the file; may be repeated")
    arguments = parser.parse_args()
    paths = sorted(p for p in arguments.folder.rglob("*.ptx") if p.stat().st_size < LARGEST)
    chance, scratch = random.Random(arguments.seed), Path(mkdtemp())
    print(f"mutants are in {scratch}")
    count = faults = 0
    while time.process_time() < arguments.seconds:
        count += 1
        mutant = scratch / f"{count - 1}.ptx"
        mutant.write_text(mutated(chance.choice(paths).read_text("latin-1"), chance), "latin-1")
        faulthandler.dump_traceback_later(PATIENCE, exit=True)
        try:
            for command in arguments.command or COMMANDS:
                check_command(*(word.replace("{}", str(mutant)) for word in command.split()))
        except Exception:
            faults += 1
            print(f"{mutant}: {traceback.format_exc()}")
        else:
            for each in scratch.glob(f"{mutant.name}*"):
                each.unlink()
    print(f"{count} mutants, {faults} faults")
    return bool(faults)


if __name__ == "__main__":
    raise SystemExit(main())
