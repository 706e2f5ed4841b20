"""The instruction table: its notation, its reader, and the matching of statements against it."""
