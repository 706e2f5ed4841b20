"""The project's sample modules, and small modules around a few statements."""

from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SAMPLES = sorted((ROOT / "samples").glob("*.ptx"))
HEADER = ".version 9.0\n.target sm_90\n.address_size 64\n"

each_sample = pytest.mark.parametrize(
    "text", [p.read_text() for p in SAMPLES], ids=[p.stem for p in SAMPLES]
)


def sample(name):
    return (ROOT / "samples" / f"{name}.ptx").read_text()


def kernel(body):
    return f"{HEADER}.entry k()\n{{\n{body}\n}}\n"
