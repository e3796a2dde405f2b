"""What a claim says: from the text of a fence to a tree, and from the tree to what is shown."""
