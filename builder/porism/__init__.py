"""Compile Markdown mathematics into a checked, linked library."""
