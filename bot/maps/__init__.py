"""Map files and built-in scenes, each read into a plan."""
