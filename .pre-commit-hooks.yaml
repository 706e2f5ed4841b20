- id: ptxkit-check
  name: ptxkit check
  description: Check PTX as ptxas does.
  entry: ptxkit check
  language: python
  files: (?i)\.ptx$

- id: ptxkit-fmt
  name: ptxkit fmt
  description: Rewrite PTX in the house layout.
  entry: ptxkit fmt --write
  language: python
  files: (?i)\.ptx$
