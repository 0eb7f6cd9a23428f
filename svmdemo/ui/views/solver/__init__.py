"""Watching SMO work, step by step."""

from svmdemo.ui.views.solver.view import View

__all__ = ["View"]
