#!/bin/sh
# Compiles samples/cuda/*.cu to samples/*.ptx. NVCC names the compiler.
set -eu
cd "$(dirname "$0")"
scratch=$(mktemp)
trap 'rm -f "$scratch"' EXIT

# nvcc records where it ran, -G even inside the DWARF bytes. So it runs in / on standard
# input, and the .file directives are made relative afterwards.
compile() {
    name=$1
    source=samples/cuda/$name.cu
    shift
    { echo "#line 1 \"$source\""; cat "cuda/$name.cu"; } |
        (cd / && "${NVCC:-nvcc}" -ptx "$@" -Xcicc "--orig_src_file_name,$source" \
            -x cu - -o "$scratch")
    sed -E '/^[[:space:]]*\.file/ { s|"/.*/include/|"include/|; s|"/+|"|; }' "$scratch" >"$name.ptx"
}

compile saxpy -arch=sm_80
compile reduce -arch=sm_80 -lineinfo
compile calls -arch=sm_80 --jump-table-density 50
compile matmul -arch=sm_90a
compile debug -arch=sm_80 -G
compile transpose -arch=sm_80 -lineinfo
