"""What a register holds in all the threads of a block at once, and arithmetic on that."""
