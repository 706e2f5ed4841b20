"""Measures completion against statements that ptxas has judged.

    python -m tools.completion FOLDER [--sample N] [--seed N]

The folder has `statements.jsonl` (`version`, `target`, `statement`, `accept`, `kind`) and a
`prelude.ptx` to put each in. Recall is how much of the accepted statements is offered, word by
word. Precision is how much of what is offered there can be finished to code that `check` accepts.
"""

import argparse
import json
import re
from collections import Counter, defaultdict
from pathlib import Path
from random import Random

import ptxkit
from ptxkit.ide.completion import completions
from ptxkit.ide.document import Document
from ptxkit.ide.mnemonics import is_offered, next_words, opcodes_in, split
from ptxkit.ide.valid_forms import Dialect
from ptxkit.isa.table import split_modifiers
from ptxkit.isa.targets import Arch, IsaVersion
from ptxkit.reference.specimens import declarations, made_up
from ptxkit.reference.support import plain_match

_MNEMONIC = re.compile(r"(?:^|[;{] )(?:@\S+ )?([a-z][\w.:]*)(?=[ ;])")
_NAME = re.compile(r"(?<![\w$%.:])[%a-zA-Z][\w$]*(?:(?<=id)\.[xyz]\b)?")
_SHOWN = 25


class Tally:
    def __init__(self):
        self.counts, self.misses = Counter(), defaultdict(list)

    def add(self, measure, is_good, what):
        self.counts[measure] += 1
        if not is_good:
            self.misses[measure].append(what)

    def report(self):
        for measure, count in self.counts.items():
            good = count - len(self.misses[measure])
            print(f"{measure}: {good:,} of {count:,} ({good / count:.2%})")
            print("".join(f"    {each}\n" for each in self.misses[measure][:_SHOWN]), end="")


class Case:
    def __init__(self, record, prelude):
        self.statement, self.kind = record["statement"], record["kind"]
        self.dialect = Dialect(IsaVersion.parse(record["version"]), Arch.parse(record["target"]))
        frame = prelude.replace("{version}", record["version"])
        self.before, self.after = frame.replace("{target}", record["target"]).split("{statement}")
        found = _MNEMONIC.search(self.statement)
        self.words, self.operands_at = (
            (split_modifiers(found[1]), found.end()) if found else ((), 0)
        )

    def passes(self, statement):
        module = ptxkit.parse(self.before + statement + self.after, tolerant=True)
        return all(each.severity != "error" for each in ptxkit.check(module))

    def offered(self, typed, rest=""):
        text = self.before + typed
        return completions(Document(text + rest + self.after), len(text)).items


def modifier_recall(case, tally):
    group = "as the manual spells them" if case.kind == "valid" else "in accepted mutations"
    opcode, _ = split("".join(case.words))
    tally.add("recall of opcodes", opcode in opcodes_in(case.dialect), case.statement)
    for at, word in enumerate(case.words[1:], 1):
        before = "".join(case.words[:at])
        is_good = is_offered(before, word, case.dialect)
        tally.add(f"recall of modifiers, {group}", is_good, f"{before} {word} in {case.statement}")


def modifier_precision(case, tally, random):
    before = "".join(case.words[: random.randint(1, len(case.words))])
    for word in next_words(before, case.dialect):
        is_good = any(map(case.passes, _statements(word.example, case)))
        what = f"{before} {word.text} ({word.example.mnemonic}) on {case.dialect.arch}"
        tally.add("precision of modifiers", is_good, what)


def _statements(match, case):
    """With the mnemonic that an offer was said to lead to, and operands that may fit it."""
    yield re.sub(re.escape("".join(case.words)), match.mnemonic, case.statement, count=1)
    for is_full in (False, True):
        statement = made_up(plain_match(match.opcode, match.form, match.written, full=is_full))
        yield f"{{ {declarations(statement)}{statement} }}"


def operand_figures(case, tally):
    """Each name of the statement is typed, and then each kind of offer is put in its place."""
    for name in _NAME.finditer(case.statement, case.operands_at):
        if name[0] == "WARP_SZ":
            continue
        before, after = case.statement[: name.start()], case.statement[name.end() :]
        typed = before + name[0].partition(".")[0]
        is_good = any(each.label == name[0] for each in case.offered(typed))
        tally.add("recall of operands", is_good, f"{name[0]} in {case.statement}")
        kinds = {(each.kind, each.detail): each.label for each in case.offered(before, after)}
        special = [key for key in kinds if key[0] == "special_register"]
        for label in (label for key, label in kinds.items() if key not in special[4:]):
            changed = before + label + after
            tally.add("precision of operands, the rest unchanged", case.passes(changed), changed)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sample", type=int, default=300, help="for all but modifiers' recall")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    prelude, random = (options.folder / "prelude.ptx").read_text(), Random(options.seed)
    records = map(json.loads, (options.folder / "statements.jsonl").read_text().splitlines())
    cases, tally = [Case(each, prelude) for each in records if each["accept"]], Tally()
    for case in sorted(cases, key=lambda each: each.dialect):  # what is cached depends on it
        modifier_recall(case, tally)
    for case in random.sample([each for each in cases if each.kind == "valid"], options.sample):
        modifier_precision(case, tally, random)
        operand_figures(case, tally)
    tally.report()


if __name__ == "__main__":
    main()
