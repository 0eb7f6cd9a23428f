"""Kernels, the SMO loop, its compilation, and posing a fit."""
