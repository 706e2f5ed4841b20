"""A file a container format. Each lists what is in a range of bytes, and unpacks no module."""
