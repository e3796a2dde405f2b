"""What lasts between runs and saves: the workspace, the cache, and the site written or served."""
