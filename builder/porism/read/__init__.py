"""A project's files to frozen values: settings, and one document for each source."""
