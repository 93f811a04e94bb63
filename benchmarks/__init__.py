"""Benchmarks that drive the real bmcp and a real browser."""
