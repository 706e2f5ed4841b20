"""public_api.txt holds the names of all releases. Add to it; never take from it."""

import pkgutil
from importlib import import_module
from pathlib import Path

import pytest

from tests.samples import ROOT
from tools import public_api
from tools.public_api import pairs

HERE = Path(__file__).parent


def test_no_public_name_is_lost_or_added_unnoticed():
    stored, present = pairs((HERE / "public_api.txt").read_text()), pairs(public_api.snapshot())
    assert sorted(stored - present) == [], "programs rely on these"
    assert sorted(present - stored) == [], "run make generate"


def test_the_references_are_fresh():
    assert (ROOT / "docs" / "api.md").read_text() == public_api.reference()
    assert (ROOT / "docs" / "instructions.md").read_text() == public_api.instruction_reference()


@pytest.mark.parametrize("package", public_api.DESCRIBED)
def test_no_submodule_hides_a_public_name(package):
    module = import_module(package)
    assert {each.name for each in pkgutil.iter_modules(module.__path__)}.isdisjoint(module.__all__)
