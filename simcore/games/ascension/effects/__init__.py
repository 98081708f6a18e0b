"""The effect language: text to syntax tree, and from there to English and to kernel programs."""
