"""Helpers for code that was written for other devices."""
