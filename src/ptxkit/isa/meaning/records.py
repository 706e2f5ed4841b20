"""The records that say what a form does. Operands go by their names in the table."""

from enum import StrEnum
from typing import NamedTuple

from ptxkit.isa.model import Control


class Category(StrEnum):
    ARITHMETIC = "arithmetic"
    INTEGER_DIVISION = "integer division"
    MATH = "math"  # roots, reciprocals and transcendental functions
    LOGIC = "logic"
    COMPARISON = "comparison"
    CONVERSION = "conversion"
    TENSOR_PRODUCT = "tensor product"
    MOVE = "move"  # copies or chooses among registers
    WARP_EXCHANGE = "warp exchange"
    ADDRESSING = "addressing"
    LOAD = "load"
    STORE = "store"
    COPY = "copy"  # from memory to memory
    ATOMIC = "atomic"
    TEXTURE = "texture"
    CACHE_CONTROL = "cache control"
    BARRIER = "barrier"
    ORDERING = "ordering"  # fences, commits and waits
    CONTROL = "control"
    OTHER = "other"


class Uniformity(StrEnum):
    """Among which threads a value is the same."""

    OPERANDS = "operands"  # all whose operands, and carry flag, are the same
    THREAD = "thread"  # it may differ from thread to thread, whatever the operands
    WARP = "warp"  # the lanes that take part, whatever the operands
    BLOCK = "block"
    GRID = "grid"


class Proxy(StrEnum):
    """A path to memory. Only a proxy fence orders accesses that take different paths."""

    GENERIC = "generic"
    ASYNC = "async"
    TENSORMAP = "tensormap"
    FABRIC = "fabric"
    ALIAS = "alias"


class Queue(StrEnum):
    """What tracks asynchronous work until it is done."""

    CP_ASYNC = "cp.async"  # these four commit their work in groups
    BULK = "bulk"
    WGMMA = "wgmma"
    FABRIC = "fabric"
    MBARRIER = "mbarrier"
    TCGEN05 = "tcgen05"  # until `tcgen05.commit` has an mbarrier signalled
    TCGEN05_LD = "tcgen05.ld"
    TCGEN05_ST = "tcgen05.st"


class AccessSpec(NamedTuple):
    """One thing that an instruction does to memory."""

    operand: str | None  # None for memory that no operand points to
    space: str  # a state space, `generic`, `tensor`, `texture` or `surface`
    reads: bool
    writes: bool
    in_cluster: bool = False  # it may be another block's shared memory
    bytes: int | None = None  # at each address
    size_operand: str | None = None  # has the bytes, where the form does not fix them
    limit_operand: str | None = None  # may leave some or all of those bytes untouched
    data_operand: str | None = None  # the registers that are loaded or stored
    align: int = 1  # the address must be a multiple of this
    align_operand: str | None = None  # and of this operand
    lanes: int = 32  # how many of a warp's first lanes give an address that is used
    atomic: bool = False  # two such accesses do not race
    proxy: Proxy = Proxy.GENERIC
    completion: Queue | None = None  # None: done when the instruction is
    mbarrier_operand: str | None = None  # which is told of a completion by `Queue.MBARRIER`
    is_mbarrier: bool = False
    is_descriptor: bool = False  # the operand is a matrix descriptor, not an address


class SyncKind(StrEnum):
    BLOCK_BARRIER = "block barrier"  # arrives and waits
    BLOCK_ARRIVE = "block arrive"
    CLUSTER_ARRIVE = "cluster arrive"
    CLUSTER_WAIT = "cluster wait"
    WARP_BARRIER = "warp barrier"
    COMMIT = "commit"
    WAIT = "wait"
    MBARRIER_INIT = "mbarrier init"
    MBARRIER_ARRIVE = "mbarrier arrive"
    MBARRIER_WAIT = "mbarrier wait"
    MEMORY_FENCE = "memory fence"
    PROXY_FENCE = "proxy fence"


class Sync(NamedTuple):
    """How an instruction orders threads or asynchronous work, and which lanes must run it."""

    kind: SyncKind | None = None
    aligned: bool = False  # every lane of the warp must run this very instruction
    mask_operand: str | None = None  # the lanes that must take part
    barrier_operand: str | None = None  # a block barrier's number, or an mbarrier's address
    threads_operand: str | None = None  # how many meet at a block barrier; None: the whole block
    queue: Queue | None = None  # that it commits or waits for, or that an arrival comes after
    pending_operand: str | None = None  # groups that may stay; None: no work, committed or not
    sources_only: bool = False  # it waits only until the sources have been read
    proxy: Proxy | None = None  # that a fence orders against the generic one
    space: str | None = None  # that a proxy fence is limited to


class Meaning(NamedTuple):
    """What one form of an instruction does, beside writing its destinations."""

    category: Category
    accesses: tuple[AccessSpec, ...] = ()
    sync: Sync = Sync()
    control: Control | None = None
    uniformity: Uniformity = Uniformity.OPERANDS  # of its results
    computes: str | None = None  # a name in isa/arithmetic.py; None on floats and packed types
    constant_operands: frozenset[str] = frozenset()  # those that may be constants
    is_fp64: bool = False  # it works on doubles, and does not only move them
    convergent: bool = False  # the threads of a warp take part together
    synchronizes: bool = False  # it waits for, or orders against, other threads or work
    volatile: bool = False  # observable in some other way, as a sleep or a volatile load is
    reads_carry: bool = False
    writes_carry: bool = False
    holds_registers_until: Queue | None = None  # its vectors stay in use until a wait for this
