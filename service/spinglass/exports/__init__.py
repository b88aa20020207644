"""Analyses in the forms that other programs open."""
