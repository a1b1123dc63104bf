"""What `plangraph architecture` writes and prints."""
