"""The components, as a designer's files give them."""
