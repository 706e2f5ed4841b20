"""Three code generators: a reduction, a dataframe's expression and a tiled matrix product.

python examples/build_kernels.py ["price * quantity - 0.5" ...] > kernels.ptx
"""

import ast
import sys

from ptxkit import Address, Name
from ptxkit.builder import FunctionBuilder, ModuleBuilder

WARP = 32


def element(k: FunctionBuilder, array: Name, index: Name) -> Address:
    """The place of a float in a global array."""
    return Address(k.compute("mad.wide.u32", index, 4, array))


def grid_stride(k: FunctionBuilder) -> tuple[Name, Name]:
    """This thread's number in the grid, and the number of threads."""
    size = k.compute("mov.u32", "%ntid.x")
    block, thread = k.compute("mov.u32", "%ctaid.x"), k.compute("mov.u32", "%tid.x")
    first = k.compute("mad.lo.u32", block, size, thread)
    return first, k.compute("mul.lo.u32", k.compute("mov.u32", "%nctaid.x"), size)


def add_sum(module: ModuleBuilder, threads: int = 256) -> None:
    """`*total += values[0] + ... + values[count - 1]`."""
    k = module.kernel("sum", block=threads)
    total, values, count = k.pointer("total"), k.pointer("values"), k.parameter("u32", "count")
    of_warps = k.variable("shared", "f32", threads // WARP, name="of_warps")

    def add_up_warp(partial: Name) -> None:
        for distance in (16, 8, 4, 2, 1):
            other = k.compute("shfl.sync.down.b32", partial, distance, WARP - 1, -1)
            k.emit("add.f32", partial, partial, other)

    partial = k.compute("mov.f32", 0.0, name="partial")
    first, stride = grid_stride(k)
    with k.for_(first, count, stride) as i:
        k.emit("add.f32", partial, partial, k.compute("ld.global.f32", element(k, values, i)))
    add_up_warp(partial)

    thread, start = k.compute("mov.u32", "%tid.x"), k.compute("mov.u32", of_warps)
    lane, warp = k.compute("rem.u32", thread, WARP), k.compute("div.u32", thread, WARP)
    is_first_lane = k.compute("setp.eq.u32", lane, 0)
    place = k.compute("mad.lo.u32", warp, 4, start)
    with k.guard(is_first_lane):
        k.emit("st.shared.f32", Address(place), partial)
    k.emit("bar.sync 0")
    with k.if_(k.compute("setp.eq.u32", warp, 0)):
        k.emit("mov.f32", partial, 0.0)
        place = k.compute("mad.lo.u32", lane, 4, start)
        with k.guard(k.compute("setp.lt.u32", lane, threads // WARP)):
            k.emit("ld.shared.f32", partial, Address(place))
        add_up_warp(partial)
        with k.guard(is_first_lane):
            k.emit("red.global.add.f32", Address(total), partial)


ARITHMETIC = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "div.rn"}
COMPARISONS = {ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge", ast.Eq: "eq"}


def add_expression(module: ModuleBuilder, name: str, expression: str) -> list[str]:
    """`out[row] = expression` for each row. Returns the columns, which follow `out` and `rows`."""
    k = module.kernel(name)
    out, rows = k.pointer("out"), k.parameter("u32", "rows")
    columns: dict[str, Name] = {}

    def value(node: ast.expr, row: Name) -> Name | float:
        match node:
            case ast.Constant(int(number) | float(number)):
                return float(number)
            case ast.Name(column):
                if column not in columns:
                    columns[column] = k.pointer(column)
                return k.compute("ld.global.nc.f32", element(k, columns[column], row))
            case ast.UnaryOp(ast.USub(), operand):
                return k.compute("neg.f32", value(operand, row))
            case ast.BinOp(left, op, right) if type(op) in ARITHMETIC:
                return k.compute(f"{ARITHMETIC[type(op)]}.f32", value(left, row), value(right, row))
            case ast.IfExp(ast.Compare(left, [op], [right]), yes, no) if type(op) in COMPARISONS:
                test, result = f"setp.{COMPARISONS[type(op)]}.f32", k.register("f32")
                with k.if_(k.compute(test, value(left, row), value(right, row))):
                    k.emit("mov.f32", result, value(yes, row))
                with k.else_():
                    k.emit("mov.f32", result, value(no, row))
                return result
        raise ValueError(f"cannot compute `{ast.unparse(node)}`")

    first, stride = grid_stride(k)
    with k.for_(first, rows, stride) as row:
        result = value(ast.parse(expression, mode="eval").body, row)
        k.emit("st.global.f32", element(k, out, row), result)
    return list(columns)


def add_matmul(module: ModuleBuilder, tile: int = 16) -> None:
    """`c = a @ b` for square matrices, whose size `n` is a multiple of `tile`."""
    k = module.kernel("matmul", block=(tile, tile))
    c, a, b, n = k.pointer("c"), k.pointer("a"), k.pointer("b"), k.parameter("u32", "n")
    x, y = k.compute("mov.u32", "%tid.x", name="x"), k.compute("mov.u32", "%tid.y", name="y")
    row = k.compute("mad.lo.u32", k.compute("mov.u32", "%ctaid.y"), tile, y, name="row")
    column = k.compute("mad.lo.u32", k.compute("mov.u32", "%ctaid.x"), tile, x, name="column")

    def cell(matrix: Name, row: Name, column: Name) -> Address:
        return element(k, matrix, k.compute("mad.lo.u32", row, n, column))

    def new_tile(name: str) -> Name:
        return k.compute("mov.u32", k.variable("shared", "f32", tile, tile, name=name))

    a_row = k.compute("mad.lo.u32", y, 4 * tile, new_tile("a_tile"))
    b_column = k.compute("mad.lo.u32", x, 4, new_tile("b_tile"))
    own_a = Address(k.compute("mad.lo.u32", x, 4, a_row))
    own_b = Address(k.compute("mad.lo.u32", y, 4 * tile, b_column))

    total = k.compute("mov.f32", 0.0, name="total")
    with k.for_(0, n, tile) as start:
        from_a = k.compute("ld.global.f32", cell(a, row, k.compute("add.u32", start, x)))
        from_b = k.compute("ld.global.f32", cell(b, k.compute("add.u32", start, y), column))
        k.emit("st.shared.f32", own_a, from_a)
        k.emit("st.shared.f32", own_b, from_b)
        k.emit("bar.sync 0")
        for step in range(tile):
            left = k.compute("ld.shared.f32", Address(a_row, 4 * step))
            right = k.compute("ld.shared.f32", Address(b_column, 4 * tile * step))
            k.emit("fma.rn.f32", total, left, right, total)
        k.emit("bar.sync 0")
    k.emit("st.global.f32", cell(c, row, column), total)


def main(expressions: list[str]) -> str:
    module = ModuleBuilder(version="8.0", target="sm_80")
    add_sum(module)
    add_matmul(module)
    for number, expression in enumerate(expressions):
        add_expression(module, f"expression{number}", expression)
    return str(module.build())


if __name__ == "__main__":
    try:
        print(main(sys.argv[1:] or ["price * quantity if quantity > 0 else -fee"]), end="")
    except (SyntaxError, ValueError) as problem:
        sys.exit(str(problem))
