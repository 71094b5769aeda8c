"""Trains the networks that are built into Fovea."""
