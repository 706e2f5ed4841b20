"""The language server: the protocol, and when work is done. What is said of PTX is in `ide`."""
