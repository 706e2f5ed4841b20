"""Lints small kernels that a block of threads runs. `>` marks a line where a finding is due."""

import ptxkit
from tests.rules.examples import whole

CORRECTNESS = [
    "divergent-barrier",
    "misaligned-access",
    "missing-proxy-fence",
    "out-of-bounds",
    "shared-race",
    "unawaited-copy",
    "wrong-address-space",
]

# `%own` is the thread's word of `tile`, and `%mirror` that of thread `127 - %t`.
_KERNEL = """{before}
.entry k(.param .u64 data, .param .u32 n) {directives}
{{
.reg .pred %first, %low, %p<8>;
.reg .b32 %t, %n, %i, %tile, %own, %mirror, %r<16>;
.reg .b64 %data, %rd<8>;
.shared .align 128 .u32 tile[{words}];
ld.param.u64 %data, [data];
ld.param.u32 %n, [n];
mov.u32 %t, %tid.x;
setp.eq.u32 %first, %t, 0;
setp.lt.u32 %low, %t, 64;
mov.u32 %tile, tile;
mad.lo.u32 %own, %t, 4, %tile;
xor.b32 %mirror, %t, 127;
mad.lo.u32 %mirror, %mirror, 4, %tile;
{body}
}}
"""


def loop(body, rounds="%n", label="AGAIN"):
    """`%i` counts the rounds."""
    return f"""
        mov.u32 %i, 0;
        {label}:
        {body}
        add.u32 %i, %i, 1; setp.lt.s32 %p7, %i, {rounds}; @%p7 bra {label};
    """


def wait(barrier, parity):
    return f"""{{
        SPIN: mbarrier.try_wait.parity.shared.b64 %p6, [{barrier}], {parity}; @!%p6 bra SPIN;
    }}"""


def findings(body, code, *, block=(128,), target="sm_90a", words=1024, before="", directives=""):
    """Those of `code`, once it is asserted that just the marked lines have one.

    One mistake gives one finding, so no other code of correctness may turn up with it.
    `|` ends a line.
    """
    text = _KERNEL.format(before=before, directives=directives, words=words, body=body)
    lines = [each.strip() for each in whole(text, target).replace(" | ", "\n").splitlines()]
    module = ptxkit.parse("\n".join(each.removeprefix(">") for each in lines))
    codes = CORRECTNESS if code in CORRECTNESS else [code]
    found = ptxkit.lint(module, block=block, select=codes)
    due = [(code, number) for number, each in enumerate(lines, 1) if each.startswith(">")]
    assert sorted((each.code, each.span.line) for each in found) == due, found
    return found


def finding(body, code, **options):
    (only,) = findings(body, code, **options)
    return only


def assert_quiet(body, code="shared-race", **options):
    """The marks are dropped, so that a faulty kernel and its sound twin can share their text."""
    assert findings(body.replace(">", ""), code, **options) == []


def related(found):
    """The opcode or the name at each place that a finding points to, with its label."""
    return [(getattr(e.node, "opcode", None) or e.node.name, e.label) for e in found.related]
