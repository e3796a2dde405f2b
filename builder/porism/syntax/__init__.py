"""One source file to one frozen document."""
