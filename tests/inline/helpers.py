"""Small programs around `asm` statements."""

from ptxkit.inline import check_source

KERNEL = """__global__ void kernel(unsigned *p) {{
  unsigned a = p[0], b = p[1]; unsigned long long l = p[2]; float f = p[3];
{}
  p[0] = a + b + l + f;
}}
"""


def in_kernel(body, before=""):
    return f"{before}\n{KERNEL.format(body)}"


def marked(text, span):
    return text[span.start : span.end]


def found(text, file="k.cu", **options):
    """Each diagnostic's code, with the source text that it points at."""
    report = check_source(text, file=file, **options)
    return [
        (each.code, marked(text, each.span).removesuffix(".u32")) for each in report.diagnostics
    ]


def counts(text, file="k.cu", **options):
    """How many statements pass, and why the others were skipped."""
    report = check_source(text, file=file, **options)
    assert report.diagnostics == []
    return report.checked, [reason for _, reason in report.skipped]
