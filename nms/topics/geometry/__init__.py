"""Plane and solid figures."""
