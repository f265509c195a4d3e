"""What people type, read into the values of the rules. Whatever is left over or ambiguous is refused."""
