"""Documents with a `‸` where the cursor is."""

from ptxkit.ide.document import Document

REGISTERS = """\
    .reg .pred %p<3>;
    .reg .b16 %h<3>;
    .reg .b32 %r<900>;
    .reg .b64 %rd<9>;
    .reg .f32 %f<9>;
"""


def document_of(text, **options):
    """It has been edited, so its nodes' spans do not count in its text."""
    return Document("\n" + text, **options).edited(text)


def at(text, **options):
    return document_of(text.replace("‸", ""), **options), text.index("‸")


def in_kernel(body, target="sm_90", version="8.7", before="", heading=""):
    return (
        f".version {version}\n.target {target}\n.address_size 64\n{before}\n"
        f".entry k(.param .u32 n, .param .u64 out){heading}\n{{\n{REGISTERS}    {body}\n"
        "    ret;\n}\n"
    )


def replaced(text, replacements):
    for start, end, new in sorted(replacements, reverse=True):
        text = text[:start] + new + text[end:]
    return text
