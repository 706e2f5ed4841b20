"""Will it load on that GPU, with that driver?

`images` reads the headers of what a driver would be handed, `verdicts` applies NVIDIA's rules with
the table in `releases`, and `report` writes the answer as text or JSON. `needs_report` does that
for `requires`.
"""
