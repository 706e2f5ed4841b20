"""What changed between two builds.

`module_pairs` and `function_pairs` say what to compare with what. `lines` blanks out the local
names of a statement, and `templates` does the same quickly for ordinary instructions. `listings`
numbers the result, and `correspondence` matches its lines under one renaming, using `alignment`
and `spreading`. `differences` gathers that as hunks, which `diff_report` writes as text or JSON;
`sides` gives rows.
"""
