"""What a fire is made of: the values that are stored, and the figures that follow from them."""
