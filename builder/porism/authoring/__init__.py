"""All that writes to an author's sources, or reads their history."""
