"""The phrases of the effect language, each beside what it means.

Patterns spell words in lower case and in the singular, and leave out "the", "your" and "their".
"""
