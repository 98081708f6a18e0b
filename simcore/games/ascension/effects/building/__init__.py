"""Builds the syntax tree as the parser recognises the rules of `grammar.lark`, one method for each."""
