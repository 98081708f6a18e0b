"""What-ifs, sweeps and balancing."""
