"""Control flow and calls as outlines and pictures. `diagrams` writes DOT, Mermaid and SVG."""
