"""Edits as people make them, the clumsy ones too, drawn from a seeded generator."""

import re

PIECES = (
    *'{}{};;,()"\n\n \t%.@:#\r\f\0\ufeffé\U0001d11e',
    *("/*", "*/", "//", "\r\n", "}\n", "\n{\n", ".func", ".entry ", ".visible ", ".extern "),
    *(".version 7.0\n", ".target sm_50\n", ".address_size 32\n", '.file 2 "b.cu"\n'),
    *('\n# 3 "a.cu"\n', ".section .debug_str {", ".source_begin", ".source_end", "$L__name:\n"),
    *(".func fill()\n", ".func late();\n", ".func late() { ret; }\n", ".entry first() { }\n"),
    *(".func (.reg .b32 a, .reg .b32 b) pair() { ret; }\n", ".alias late, fill;\n"),
    *(".global .u32 again;\n", ".global .u64 table;\n", ".reg .b32 %r<9>;\n", ".reg .pred %p1;\n"),
    *(".shared .b8 own[40000];\n", ".const .b8 big[70000];\n", ".global .u32 %tid;\n"),
    *("call late;\n", "call fill;\n", "call twice;\n", "bra table;\n", "table:\n", "ret;\n"),
    *("ld.global.u32 %r1, [%r2];\n", "mov.u64 %rd1, fill;\n", "add.s32 %r1, %r9, nothing;\n"),
    *(".loc 2 1 1\n", ".loc 1 1 1, function_name gone, inlined_at 1 10 1\n", '.pragma "x";\n'),
)


def edited(text, random):
    """The text after one edit."""
    lines = [0, *(found.end() for found in re.finditer("\n", text)), len(text)]
    at, line = random.randrange(len(text) + 1), random.randrange(len(lines) - 1)
    start, end = lines[line], lines[min(line + random.choice((1, 1, 1, 2, 9)), len(lines) - 1)]
    words = [*re.finditer(r"[\w$%.]+", text)] or [re.match("", text)]
    marks = [*re.finditer(r'[{};()"]|/\*|\*/', text)] or words
    match random.randrange(9):
        case 0:
            return text[:at] + random.choice(PIECES) + text[at:]
        case 1 | 2:
            return text[:start] + random.choice(PIECES) + text[start:]
        case 3:
            return text[:at] + text[at + random.choice((1, 1, 2, 7)) :]
        case 4:
            return text[:start] + text[end:]
        case 5:
            to = random.choice(lines)
            return text[:to] + text[start:end] + text[to:]
        case 6:
            word = random.choice(words)
            return text[: word.start()] + random.choice(words)[0] + text[word.end() :]
        case 7:
            mark = random.choice(marks)
            return text[: mark.start()] + text[mark.end() :]
    mark = random.choice(marks)
    return text[: mark.end()] + random.choice(PIECES) + text[mark.end() :]


def series(text, random, length):
    """Texts in a row. Some edits are undone, so that errors also go away."""
    history = [text]
    for _ in range(length):
        if len(history) > 1 and random.random() < 0.4:
            del history[-random.choice((1, 1, len(history) - 1)) :]
        else:
            history.append(edited(history[-1], random))
        yield history[-1]
