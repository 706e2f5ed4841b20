- id: ptxkit-check
  name: ptxkit check
  description: Check PTX as ptxas does.
  entry: ptxkit check
  language: python
  files: (?i)\.ptx$

- id: ptxkit-check-inline
  name: ptxkit check (inline PTX)
  description: Check the inline PTX of CUDA C++ and Python source, with no compiler.
  entry: ptxkit check
  language: python
  files: (?i)\.(cu|cuh|h|hpp|inl|py)$
  require_serial: true  # one summary

- id: ptxkit-lint
  name: ptxkit lint
  description: Find races, hangs and slow accesses in PTX.
  entry: ptxkit lint
  language: python
  files: \.ptx$
  require_serial: true  # one run, so that a module may call what another defines

- id: ptxkit-fmt
  name: ptxkit fmt
  description: Rewrite PTX in the house layout.
  entry: ptxkit fmt --write
  language: python
  files: (?i)\.ptx$
