"""Real browsers with the extension loaded, for the demo and the tests."""
