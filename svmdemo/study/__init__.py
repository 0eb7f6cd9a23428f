"""What there is to look at in a solution. Plain arrays in, plain arrays out."""
