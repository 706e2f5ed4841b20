"""Control flow and calls as outlines and pictures.

`flow_graph` and `call_graph` make diagrams, and `folding` makes a large one small. `diagrams`
writes them as DOT, Mermaid or SVG, and `pictures` as geometry; `graphviz` does the layout.
"""
