"""A small shop, for the cross-check of layers."""
