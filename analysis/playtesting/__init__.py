"""Records of real games, set beside the simulation."""
