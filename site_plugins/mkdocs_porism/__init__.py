"""The MkDocs and Material adapter."""
