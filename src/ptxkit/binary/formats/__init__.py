"""A file a container format. Each lists the device code in a range of bytes, as `Entry`s."""
