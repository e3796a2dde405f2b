"""The files of a site: what is at each path, the search index, and writing them out."""
