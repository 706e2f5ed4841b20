"""What networkx and NVIDIA's programs say, for the analyses to agree with."""

import re
import subprocess
import tempfile
from pathlib import Path

import networkx as nx

from ptxkit.analysis import parameter_layout
from tools import cuda

NOWHERE = 0xFFFF  # cuobjdump's offset for a texture, sampler or surface


def digraph(graph):
    result = nx.DiGraph((block, each) for block in graph.blocks for each in block.successors)
    result.add_nodes_from(graph.blocks)
    return result


def assert_dominators_agree(graph):
    exits = [block for block in graph.blocks if block.is_exit]
    for ours, edges, starts in [
        (graph.dominators, digraph(graph), [graph.entry]),
        (graph.post_dominators, digraph(graph).reverse(), exits),
    ]:
        edges.add_node("root")
        edges.add_edges_from(("root", each) for each in starts)
        theirs = nx.immediate_dominators(edges, "root")
        for block in graph.blocks:
            assert (ours.immediate(block) or "root") == theirs.get(block, "root")
            assert ours.dominates(block, block) == (block in theirs)


def cuobjdump_layouts(cubin):
    """Each kernel's parameters, as offset and size."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a.cubin").write_bytes(cubin)
        command = [cuda.program("cuobjdump"), "-elf", "a.cubin"]
        listing = subprocess.check_output(command, cwd=folder, text=True, errors="replace")
    sections = re.split(r"^\.nv\.info\.(\S+)\n", listing, flags=re.MULTILINE)
    layouts = {}
    for name, text in zip(sections[1::2], sections[2::2], strict=True):
        rows = re.findall(r"Ordinal\s*: (\w+)\s+Offset\s*: (\w+)\s+Size\s*: (\w+)", text)
        numbered = {int(n, 16): (int(offset, 16), int(size, 16)) for n, offset, size in rows}
        layouts.setdefault(name, [numbered[n] for n in sorted(numbered)])
    return layouts


def our_layout(kernel, target):
    layout = parameter_layout(kernel, target)
    return [(each.offset if each.size else NOWHERE, each.size) for each in layout]
