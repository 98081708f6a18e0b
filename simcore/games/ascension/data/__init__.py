"""The cards and the rules' numbers, as a designer's files give them."""
