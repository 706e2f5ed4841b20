"""Runs Graphviz: the one inside the pygraphviz package or, without that, `dot` from PATH."""

from __future__ import annotations

import sys
from importlib.util import find_spec

_SECONDS = 60
_INSTALL = "pip install 'ptxkit[graphs]'"
_FILTER = """
import sys, pygraphviz
graph = pygraphviz.AGraph(string=sys.stdin.read())
sys.stdout.buffer.write(graph.draw(format="svg", prog="dot"))
"""


class GraphvizError(RuntimeError):
    """Graphviz is missing, or could not draw the graph."""


def svg_of(dot: str) -> str:
    """Drawn in another process, which can be stopped: the graph may be of any size."""
    has_package = find_spec("pygraphviz") is not None
    return _run([sys.executable, "-P", "-c", _FILTER] if has_package else ["dot", "-Tsvg"], dot)


def layout_of(dot: str) -> str:
    """Graphviz's JSON. For small graphs only: in this process, nothing can stop it."""
    if find_spec("pygraphviz") is None:
        return _run(["dot", "-Tjson0"], dot)
    import pygraphviz

    try:
        laid_out: bytes = pygraphviz.AGraph(string=dot).draw(format="json0", prog="dot")
    except ValueError as fault:
        raise GraphvizError(f"Graphviz failed: {fault}") from None
    return laid_out.decode()


def _run(command: list[str], dot: str) -> str:
    import subprocess

    try:
        done = subprocess.run(
            command,
            input=dot,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_SECONDS,
        )
    except FileNotFoundError:
        raise GraphvizError(f"a picture needs Graphviz: {_INSTALL}") from None
    except subprocess.TimeoutExpired:
        raise GraphvizError(
            f"Graphviz did not finish in {_SECONDS} seconds: choose text or dot"
        ) from None
    if done.returncode:
        reason = done.stderr.strip().rpartition("\n")[2] or f"status {done.returncode}"
        raise GraphvizError(f"Graphviz failed: {reason}")
    return done.stdout
