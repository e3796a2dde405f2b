"""Changes to an author's files. Each one splices text, so every other byte stays as it was."""
