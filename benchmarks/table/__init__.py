"""Measures the table of docs/performance.md."""
