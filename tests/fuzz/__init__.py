"""Any input to a parser gives a value that works, or a refusal that has words."""
