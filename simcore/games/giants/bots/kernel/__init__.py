"""The players. Each reads only what its seat may see, and answers the decision in the state."""
