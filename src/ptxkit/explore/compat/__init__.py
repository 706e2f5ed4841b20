"""Will it load on that GPU, with that driver?

`images` reads the headers of what a driver would be handed, and `verdicts` applies NVIDIA's rules
with the table in `releases`. The two reports write the text and JSON of `compat` and `requires`.
"""
