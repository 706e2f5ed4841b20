from ptxkit import Declaration
from ptxkit.builder import ModuleBuilder
from tests.edit.oracle import assert_valid


def new_kernel(target="sm_80"):
    module = ModuleBuilder(version="8.0", target=target)
    return module, module.kernel("k")


def code_of(builder, name="k"):
    """A function's statements but its declarations, on one line, once the module is found valid."""
    module = builder.build()
    assert_valid(module)
    (function,) = (each for each in module.functions if each.name == name and each.body)
    statements = (str(each) for each in function.body if not isinstance(each, Declaration))
    return " ".join(" ".join(statements).split())
