"""The Document that users edit, and the Frame that is drawn for it."""
