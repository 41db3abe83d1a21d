"""Stepping through a record, analysis, mate problems and positions being set up."""
