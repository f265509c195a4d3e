"""The real cogs in a simulated Discord. `strayfire run` never imports this."""
