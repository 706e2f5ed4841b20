"""The read-only registers that every module has without declaring them."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ptxkit.isa.targets import IsaVersion, Needs


class SpecialRegisterInfo(NamedTuple):
    type: str
    shared_by: str  # the `thread`, `warp`, `block` or `grid` in which it has one value
    length: int  # 4 where it has `.x`, `.y` and `.z`; otherwise 1
    needs: Needs
    since: IsaVersion | None  # the manual's version, where ptxas lets an earlier one pass
    volatile: bool  # two reads by one thread may differ
    narrowest: int | None  # `mov` may read this few bits of it, as it was once that small
    directive: str | None  # what the kernel that reads it must declare


def _registers(
    names: str | Iterable[str],
    type: str,
    shared_by: str,
    needs: str = "",
    *,
    since: IsaVersion | None = None,
    length: int = 1,
    volatile: bool = False,
    narrowest: int | None = None,
    directive: str | None = None,
) -> dict[str, SpecialRegisterInfo]:
    needed = Needs.parse(needs) if needs else Needs()
    info = SpecialRegisterInfo(
        type, shared_by, length, needed, since, volatile, narrowest, directive
    )
    return {f"%{name}": info for name in (names.split() if isinstance(names, str) else names)}


def _counters(
    names: str | Iterable[str], type: str, needs: str = ""
) -> dict[str, SpecialRegisterInfo]:
    return _registers(names, type, "thread", needs, volatile=True)


_RELATIONS = ("eq", "le", "lt", "ge", "gt")
_LOCALITY = "locality_domain_id locality_domain_supplemental_sm"
_RESERVED = [f"reserved_smem_offset_{each}" for each in ("begin", "end", "cap", "0", "1")]

SPECIAL_REGISTERS: Mapping[str, SpecialRegisterInfo] = {
    # Where the thread is in its grid
    **_registers("tid", "u32", "thread", length=4, narrowest=16),
    **_registers("ctaid", "u32", "block", length=4, narrowest=16),
    **_registers("ntid nctaid", "u32", "grid", length=4, narrowest=16),
    **_registers("gridid", "u64", "grid", narrowest=16),
    **_registers("laneid", "u32", "thread", "ptx 1.3"),
    **_registers((f"lanemask_{each}" for each in _RELATIONS), "u32", "thread", "ptx 2.0, sm_20"),
    **_registers("clusterid cluster_ctaid", "u32", "block", "ptx 7.8, sm_90", length=4),
    **_registers("nclusterid cluster_nctaid", "u32", "grid", "ptx 7.8, sm_90", length=4),
    **_registers("cluster_ctarank", "u32", "block", "ptx 7.8, sm_90"),
    **_registers("cluster_nctarank", "u32", "grid", "ptx 7.8, sm_90"),
    **_registers("is_explicit_cluster", "pred", "grid", "ptx 7.8, sm_90"),
    # Where it runs, which may change when it is preempted
    **_registers("warpid", "u32", "warp", "ptx 1.3", volatile=True),
    **_registers("smid", "u32", "block", "ptx 1.3", volatile=True),
    **_registers("nwarpid nsmid", "u32", "grid", "ptx 2.0, sm_20"),
    **_registers(_LOCALITY, "u32", "block", "ptx 9.5, sm_100", volatile=True),
    # Clocks and counters
    **_counters("clock", "u32"),
    **_counters("clock_hi", "u32", "ptx 5.0, sm_20"),
    **_counters("clock64", "u64", "ptx 2.0, sm_20"),
    **_counters("globaltimer", "u64", "ptx 3.1, sm_30"),
    **_counters("globaltimer_lo globaltimer_hi", "u32", "ptx 3.1, sm_30"),
    **_counters("pm0 pm1 pm2 pm3", "u32", "ptx 1.3"),
    **_counters("pm4 pm5 pm6 pm7", "u32", "ptx 3.0, sm_20"),
    **_counters((f"pm{n}_64" for n in range(8)), "u64", "ptx 4.0, sm_50"),
    # The launch
    **_registers((f"envreg{n}" for n in range(32)), "b32", "grid", since=IsaVersion(2, 1)),
    **_registers("current_graph_exec", "u64", "grid", "ptx 8.0, sm_50"),
    **_registers("total_smem_size dynamic_smem_size", "u32", "grid", "ptx 4.1, sm_20"),
    **_registers("aggr_smem_size", "u32", "grid", "ptx 8.1, sm_90"),
    **_registers(_RESERVED, "b32", "grid", "ptx 7.6, sm_80"),
    **_registers(
        "perctamemoryoffset", "u64", "block", "ptx 9.4, sm_80", directive="minperctamemory"
    ),
    **_registers("perctamemorysize", "u32", "grid", "ptx 9.4, sm_80", directive="minperctamemory"),
}
