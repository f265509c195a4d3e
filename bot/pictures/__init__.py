"""Results and scenes as images, legible 400 px wide and without telling red from green."""
