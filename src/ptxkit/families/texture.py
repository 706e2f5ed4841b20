# Generated from isa/spec by tools/generate.py: edit the table, not this file.
"""The instructions of isa/spec/texture.isa."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self, Unpack

from ptxkit.nodes.instruction import Instruction

if TYPE_CHECKING:
    from ptxkit import enums
    from ptxkit.nodes import Address, Element, Guard, Operand
    from ptxkit.nodes.instruction import InstructionChanges


class Tex(Instruction):
    """`tex`: sample a texture."""

    __slots__ = ()
    mipmap: enums.Mipmap | None
    dim: enums.Dim
    vec: enums.Vec
    dtype: enums.Type
    ctype: enums.Type
    d: Operand
    p: Operand | None
    a: Operand
    b: Operand | None
    c: Operand
    e: Operand | None
    f: Operand | None
    lod: Operand | None
    dpdx: Operand | None
    dpdy: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            mipmap: str | enums.Mipmap | None = ...,
            dim: str | enums.Dim,
            vec: str | enums.Vec,
            dtype: str | enums.Type,
            ctype: str | enums.Type,
            d: Operand | float,
            p: Operand | float | None = ...,
            a: Operand | float,
            b: Operand | float | None = ...,
            c: Operand | float,
            e: Operand | float | None = ...,
            f: Operand | float | None = ...,
            lod: Operand | float | None = ...,
            dpdx: Operand | float | None = ...,
            dpdy: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            mipmap: str | enums.Mipmap | None = ...,
            dim: str | enums.Dim = ...,
            vec: str | enums.Vec = ...,
            dtype: str | enums.Type = ...,
            ctype: str | enums.Type = ...,
            d: Operand | float = ...,
            p: Operand | float | None = ...,
            a: Operand | float = ...,
            b: Operand | float | None = ...,
            c: Operand | float = ...,
            e: Operand | float | None = ...,
            f: Operand | float | None = ...,
            lod: Operand | float | None = ...,
            dpdx: Operand | float | None = ...,
            dpdy: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Tld4(Instruction):
    """`tld4`: fetch one component of the four texels around a point."""

    __slots__ = ()
    component: enums.Component
    dim: enums.Dim
    vec: enums.Vec
    dtype: enums.Type
    ctype: enums.Type
    d: Operand
    p: Operand | None
    a: Operand
    b: Operand | None
    c: Operand
    e: Operand | None
    f: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            component: str | enums.Component,
            dim: str | enums.Dim,
            vec: str | enums.Vec,
            dtype: str | enums.Type,
            ctype: str | enums.Type,
            d: Operand | float,
            p: Operand | float | None = ...,
            a: Operand | float,
            b: Operand | float | None = ...,
            c: Operand | float,
            e: Operand | float | None = ...,
            f: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            component: str | enums.Component = ...,
            dim: str | enums.Dim = ...,
            vec: str | enums.Vec = ...,
            dtype: str | enums.Type = ...,
            ctype: str | enums.Type = ...,
            d: Operand | float = ...,
            p: Operand | float | None = ...,
            a: Operand | float = ...,
            b: Operand | float | None = ...,
            c: Operand | float = ...,
            e: Operand | float | None = ...,
            f: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Txq(Instruction):
    """`txq`: ask for a property of a texture or sampler."""

    __slots__ = ()
    query: enums.Query
    type: enums.Type
    mipmap: enums.Mipmap | None
    d: Operand
    a: Address | Element
    lod: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            query: str | enums.Query,
            type: str | enums.Type,
            mipmap: str | enums.Mipmap | None = ...,
            d: Operand | float,
            a: Operand,
            lod: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            query: str | enums.Query = ...,
            type: str | enums.Type = ...,
            mipmap: str | enums.Mipmap | None = ...,
            d: Operand | float = ...,
            a: Operand = ...,
            lod: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Istypep(Instruction):
    """`istypep`: test whether a handle refers to a texture, a sampler or a surface."""

    __slots__ = ()
    type: enums.Type
    p: Operand
    a: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            type: str | enums.Type,
            p: Operand | float,
            a: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            type: str | enums.Type = ...,
            p: Operand | float = ...,
            a: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Suld(Instruction):
    """`suld`: load from a surface."""

    __slots__ = ()
    mode: enums.Mode
    dim: enums.Dim
    cache_op: enums.CacheOp | None
    type: enums.Type
    clamp: enums.Clamp
    vec: enums.Vec | None
    d: Operand
    a: Operand
    b: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            mode: str | enums.Mode,
            dim: str | enums.Dim,
            cache_op: str | enums.CacheOp | None = ...,
            type: str | enums.Type,
            clamp: str | enums.Clamp,
            vec: str | enums.Vec | None = ...,
            d: Operand | float,
            a: Operand | float,
            b: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            mode: str | enums.Mode = ...,
            dim: str | enums.Dim = ...,
            cache_op: str | enums.CacheOp | None = ...,
            type: str | enums.Type = ...,
            clamp: str | enums.Clamp = ...,
            vec: str | enums.Vec | None = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Sust(Instruction):
    """`sust`: store to a surface."""

    __slots__ = ()
    mode: enums.Mode
    dim: enums.Dim
    cache_op: enums.CacheOp | None
    type: enums.Type
    clamp: enums.Clamp
    vec: enums.Vec | None
    a: Operand
    b: Operand
    c: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            mode: str | enums.Mode,
            dim: str | enums.Dim,
            cache_op: str | enums.CacheOp | None = ...,
            type: str | enums.Type,
            clamp: str | enums.Clamp,
            vec: str | enums.Vec | None = ...,
            a: Operand | float,
            b: Operand | float,
            c: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            mode: str | enums.Mode = ...,
            dim: str | enums.Dim = ...,
            cache_op: str | enums.CacheOp | None = ...,
            type: str | enums.Type = ...,
            clamp: str | enums.Clamp = ...,
            vec: str | enums.Vec | None = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            c: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Sured(Instruction):
    """`sured`: combine a value into a surface, atomically."""

    __slots__ = ()
    mode: enums.Mode
    op: enums.Op
    dim: enums.Dim
    type: enums.Type
    clamp: enums.Clamp
    a: Operand
    b: Operand
    c: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            mode: str | enums.Mode,
            op: str | enums.Op,
            dim: str | enums.Dim,
            type: str | enums.Type,
            clamp: str | enums.Clamp,
            a: Operand | float,
            b: Operand | float,
            c: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            mode: str | enums.Mode = ...,
            op: str | enums.Op = ...,
            dim: str | enums.Dim = ...,
            type: str | enums.Type = ...,
            clamp: str | enums.Clamp = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            c: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Suq(Instruction):
    """`suq`: ask for a property of a surface."""

    __slots__ = ()
    query: enums.Query
    type: enums.Type
    d: Operand
    a: Address | Element
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            query: str | enums.Query,
            type: str | enums.Type,
            d: Operand | float,
            a: Operand,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            query: str | enums.Query = ...,
            type: str | enums.Type = ...,
            d: Operand | float = ...,
            a: Operand = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...
