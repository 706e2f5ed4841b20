"""Deletes barriers, waits and fences from sound kernels, and counts what `lint` then finds.

python -m tools.lint_deletions FILE...
"""

import argparse
from collections import Counter
from collections.abc import Collection
from pathlib import Path

import ptxkit
from ptxkit import Instruction, Module, edit
from ptxkit.analysis import ModuleAnalyses
from ptxkit.isa.meaning import Proxy, Queue, SyncKind, meaning_of
from ptxkit.nodes.access import match_of

CODES = ("shared-race", "unawaited-copy", "missing-proxy-fence")


def kind_of(inst: Instruction) -> str | None:
    sync = meaning_of(match_of(inst)).sync
    if sync.kind is SyncKind.BLOCK_BARRIER:
        return "barriers"
    if sync.kind is SyncKind.WAIT and sync.queue is Queue.CP_ASYNC:
        return "cp.async waits"
    return "proxy fences" if sync.proxy is Proxy.ASYNC else None


def is_caught(module: Module, deleted: Collection[Instruction]) -> bool:
    changed = edit.rewrite(module, lambda each, _: [] if each in deleted else None)
    return bool(ptxkit.lint(changed, select=CODES))


def resolved_shared_accesses(module: Module) -> list[bool]:
    analyses = ModuleAnalyses(module)
    return [
        any(
            each.offsets
            for each in analyses.of(kernel).threads.addresses(inst)
            if each.space == "shared"
        )
        for kernel in module.kernels
        for inst in kernel.instructions()
        if any(access.space == "shared" for access in inst.accesses)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    caught: Counter[str] = Counter()
    tried: Counter[str] = Counter()
    for path in parser.parse_args().files:
        module = ptxkit.parse_file(path)
        outcomes = {"shared accesses resolved": resolved_shared_accesses(module)}
        outcomes["modules with a finding as they are"] = [is_caught(module, ())]
        for kind in dict.fromkeys(filter(None, map(kind_of, module.instructions()))):
            chosen = {inst for inst in module.instructions() if kind_of(inst) == kind}
            outcomes[f"{kind}, all at once"] = [is_caught(module, chosen)]
            outcomes[f"{kind}, one at a time"] = [is_caught(module, {each}) for each in chosen]
        for title, results in outcomes.items():
            caught[title] += sum(results)
            tried[title] += len(results)
    for title in sorted(tried):
        print(f"{title}: {caught[title]} of {tried[title]}")


if __name__ == "__main__":
    main()
