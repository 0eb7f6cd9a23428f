"""Guided lessons. `docs/lessons.md` has the format. Only `catalogue` is quick to import."""
