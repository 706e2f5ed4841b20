from pathlib import Path

import pytest

import ptxkit
from ptxkit.analysis import ModuleAnalyses, SymbolTable

SAMPLES = sorted((Path(__file__).parents[2] / "samples").glob("*.ptx"))


@pytest.fixture(params=SAMPLES, ids=lambda path: path.name)
def sample(request):
    return ptxkit.parse_file(request.param)


@pytest.fixture
def function_of():
    """Puts statements in a function, and gives it with its module's symbols."""

    def build(body, *, before="", results=""):
        registers = ".reg .pred p, q; .reg .b32 a, b, c, d; .reg .b64 x;"
        text = f"{before}\n.func {results} f() {{\n{registers}\n{body}\n}}"
        module = ptxkit.parse(text, tolerant=True)
        return module.functions[-1], SymbolTable(module)

    return build


@pytest.fixture
def analyses_of(function_of):
    def build(body, **around):
        function, symbols = function_of(body, **around)
        return ModuleAnalyses(symbols.module).of(function)

    return build
