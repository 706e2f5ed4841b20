"""What a function does with its registers: which are live, and where their values come from."""
