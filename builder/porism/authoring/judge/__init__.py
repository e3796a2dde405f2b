"""Has any command review items: a packet goes to its input, and a verdict comes from its output."""
