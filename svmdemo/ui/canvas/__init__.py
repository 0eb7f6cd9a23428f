"""The picture of the points and the boundary."""
