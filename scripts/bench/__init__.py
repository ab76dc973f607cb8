"""Benchmarks: speed and memory, as ratios from one run."""
