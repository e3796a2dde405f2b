"""What search can find, and the door to Pagefind."""
