"""The worker's jobs, a file for each. They take and return plain values, and touch no database or Discord."""
