"""What the cards or other pieces of a game of `Rules` are worth, alone and in pairs, and what they should cost."""
