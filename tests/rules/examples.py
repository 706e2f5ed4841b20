"""Makes whole modules of the examples in rules' and lints' explanations."""

import re

KERNEL = """.entry example(.param .u64 input)
{{
.reg .pred %p<16>;
.reg .b16 %rs<16>;
.reg .b32 %r<16>;
.reg .b64 %rd<16>;
.reg .f32 %f<16>;
.reg .f64 %fd<16>;
{}
}}
"""
_OWN_HEADER = re.compile(r"((?:\ufeff?\.(?:version|target|address_size) .*\n)*)((?s:.*))")
_TOP_LEVEL = re.compile(
    r"\.(entry|func|file|extern|\w*section)\b|^\.global|^\.const|^#|\A\0?\s*\Z", re.M
)


def whole(example, target="sm_90"):
    """An example may leave out the header, and the kernel around its statements."""
    header, rest = _OWN_HEADER.fullmatch(example + "\n" * ("\0" not in example)).groups()
    if ".version" not in header:
        header = f".version 9.5\n.target {target}\n" + (header or ".address_size 64\n")
    return header + (rest if _TOP_LEVEL.search(rest) else KERNEL.format(rest))
