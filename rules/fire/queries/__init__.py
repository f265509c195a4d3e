"""Questions about a scene, which change nothing."""
