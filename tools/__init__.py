"""Programs for working on spinglass. They are not part of the package."""
