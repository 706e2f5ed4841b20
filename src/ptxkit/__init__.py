"""Parse, check, explore and edit NVIDIA PTX."""

__version__ = "0.1.0"
