"""What is wrong with a library, and what evidence stands behind each result."""
