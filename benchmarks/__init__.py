"""Speed and memory. `python -m benchmarks` prints the table in docs/performance.md."""
