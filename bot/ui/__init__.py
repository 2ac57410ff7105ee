"""Screens as plain values, and how they become Discord components."""
