"""Our Pygments lexer against the stock one: `python -m tools.editors.lexers FOLDER`."""

import sys
import time
from pathlib import Path

from pygments.lexer import Lexer
from pygments.lexers.ptx import PtxLexer
from pygments.token import Error, Keyword

import ptxkit
from ptxkit.highlighting.lexer import PtxkitLexer

# Each is repeated to make text on which a pattern might go back over what it has read.
HARD_PIECES = ["a", "a.", ".1", "1", " ", "a ", "/*", '"', "::a", "\r", "$L", ".source_begin\n "]


def lex(lexer: Lexer, text: str) -> tuple[list[tuple[object, str]], float]:
    start = time.process_time()
    tokens = [(kind, value) for _, kind, value in lexer.get_tokens_unprocessed(text)]
    return tokens, time.process_time() - start


def compare(folder: Path) -> bool:
    """On the files that parse. Ours must also keep the text, and see the parser's opcodes."""
    ours, stock = PtxkitLexer(), PtxLexer()
    marked, seconds = {ours: 0, stock: 0}, {ours: 0.0, stock: 0.0}
    count = differing = 0
    for path in sorted(folder.rglob("*.ptx")):
        try:
            module = ptxkit.parse_file(path)
        except ptxkit.ParseError:
            continue
        count += 1
        text = str(module)
        for lexer in (stock, ours):
            tokens, taken = lex(lexer, text)
            marked[lexer] += any(kind is Error for kind, _ in tokens)
            seconds[lexer] += taken
        opcodes = [inst.opcode for each in module.functions for inst in each.instructions()]
        is_kept = "".join(value for _, value in tokens) == text
        if not is_kept or [value for kind, value in tokens if kind is Keyword] != opcodes:
            differing += 1
            print(f"{path}: not what the parser reads")
    for lexer in (ours, stock):
        print(f"{lexer.name}: errors in {marked[lexer]} of {count} files, {seconds[lexer]:.1f} s")
    return count > 0 and not marked[ours] and not differing


def show_growth() -> None:
    lexer = PtxkitLexer()
    for piece in HARD_PIECES:
        small, large = (lex(lexer, piece * size + "x")[1] for size in (20_000, 200_000))
        print(f"ten times as many {piece!r}: {large / small:.0f} times as long")


if __name__ == "__main__":
    is_sound = compare(Path(sys.argv[1]))
    show_growth()
    sys.exit(not is_sound)
