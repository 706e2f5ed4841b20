"""What changed between two modules.

`pairing` matches the modules of two libraries. `lines` turns a function into lines with its local
names blanked out, `correspondence` matches those under one renaming, using `alignment`, and
`differences` gathers the result. `diff_report` writes it as text or JSON.
"""
