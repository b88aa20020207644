"""Balance your reading: other coverage of a text's story, from the library and from a search."""
