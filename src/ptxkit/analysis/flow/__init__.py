"""Control flow: blocks, dominators and loops, and the solver that moves facts along a graph."""
