"""Fuzzes settings and baselines: `python -m tools.fuzz.settings`. Needs Hypothesis.

Random bytes would only try Python's own readers, so the files are well formed, with any values.
"""

import json
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given, settings
from hypothesis import strategies as st

from ptxkit.review.baseline import Accepted
from ptxkit.review.settings import Settings
from tools.fuzz.invariants import check_command

KERNEL = Path(__file__).parents[2] / "samples" / "saxpy.ptx"
WORDS = ["*", "saxpy", "[", "32,8", "performance", "bank-conflict", "b.json", ".", "", "\0", "\x1b"]

texts = st.sampled_from(WORDS) | st.text(max_size=8)
scalars = texts | st.integers() | st.integers(0, 64) | st.floats() | st.booleans()
values = st.recursive(scalars, lambda each: st.lists(each) | st.dictionaries(texts, each))
entries = st.builds(Accepted._asdict, st.builds(Accepted)) | st.fixed_dictionaries(
    dict.fromkeys(Accepted._fields, scalars)
)
modules = st.dictionaries(st.just(KERNEL.name) | texts, st.lists(entries)) | values


def as_toml(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{as_toml(k)} = {as_toml(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(as_toml, value))}]"
    return str(value) if isinstance(value, float) else json.dumps(value, ensure_ascii=False)


def lint_beside(name: str, text: str, *options: str) -> None:
    with TemporaryDirectory() as folder, chdir(folder):
        Path(KERNEL.name).write_bytes(KERNEL.read_bytes())
        Path(name).write_text(text, encoding="utf-8")
        check_command("lint", KERNEL.name, *options)


@settings(max_examples=2000, deadline=None, database=None)
@given(st.dictionaries(st.sampled_from(Settings._fields), values, max_size=2))
def fuzz_settings(table: dict[str, object]) -> None:
    lint_beside("ptxkit.toml", "".join(f"{key} = {as_toml(table[key])}\n" for key in table))


@settings(max_examples=1000, deadline=None, database=None)
@given(modules)
def fuzz_baselines(listed: object) -> None:
    baseline = json.dumps({"ptxkit_baseline": 1, "modules": listed})
    lint_beside("b.json", baseline, "--baseline", "b.json")


@settings(max_examples=1000, deadline=None, database=None)
@given(st.fixed_dictionaries(dict.fromkeys(["name", "num_warps", "num_stages", "shared"], scalars)))
def fuzz_tritons_json(facts: dict[str, object]) -> None:
    lint_beside(f"{KERNEL.stem}.json", json.dumps(facts))


if __name__ == "__main__":
    fuzz_settings()
    fuzz_baselines()
    fuzz_tritons_json()
