"""What an editor asks about a place in a file, with no protocol in it. This is not public."""
