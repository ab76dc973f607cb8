"""Neural networks: fetching, caching and running them on a CPU."""
