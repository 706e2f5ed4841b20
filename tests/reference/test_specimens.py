"""Every example is valid PTX, and shows what it is an example of."""

import re
from collections import defaultdict
from functools import cache

import pytest

import ptxkit
from ptxkit.isa import table
from ptxkit.isa.targets import VERSIONS, Arch
from ptxkit.reference import Topic
from ptxkit.reference.prose import prose_of
from ptxkit.reference.specimens import declarations, module_text
from tools import cuda

WRITTEN = [
    (kind, name, prose.example)
    for kind in Topic
    for name, prose in prose_of(kind).items()
    if prose.example
]
TARGETS = [Arch.parse(each) for each in ("sm_90a", "sm_100a", "sm_107a", "sm_120a")]


@cache
def placed_examples():
    """Each example, with the first target on which `check` says nothing of it, or None."""

    def passes(example, arch):
        module = ptxkit.parse(module_text(example, VERSIONS[-1], arch), tolerant=True)
        return not ptxkit.check(module)

    examples = dict.fromkeys(example for _, _, example in WRITTEN)
    return {each: next((a for a in TARGETS if passes(each, a)), None) for each in examples}


def test_every_example_passes_check():
    assert [example for example, arch in placed_examples().items() if not arch] == []


def test_every_example_has_its_subject():
    def shows(kind, name, example):
        words = re.findall(r"[\w.:]+", example)
        if kind is Topic.INSTRUCTION:
            return table.opcode(name) in map(table.opcode_of, words)
        return name in example

    assert [name for kind, name, example in WRITTEN if not shows(kind, name, example)] == []


@pytest.mark.skipif(not cuda.program("ptxas"), reason="no ptxas wheel for this platform")
def test_ptxas_takes_every_example():
    """Statements go into one module for each target, a kernel each."""
    kernels, modules = defaultdict(list), []
    for at, (example, arch) in enumerate(placed_examples().items()):
        text = module_text(example, VERSIONS[-1], arch)
        if ".entry example" in text:
            kernels[arch].append(f".entry k{at}() {{\n{declarations(example)}{example}\n}}")
        elif "sm_1" not in example:  # ptxas no longer builds for the first GPUs
            modules.append(text)
    modules += [module_text("\n".join(each), VERSIONS[-1], arch) for arch, each in kernels.items()]
    verdicts = (cuda.ptxas(each, "-c", f"-arch=compute_{cuda.arch_of(each)}") for each in modules)
    assert [messages for made, messages in verdicts if made is None] == []
