"""What-ifs, sweeps and balancing. Each game has a module with its `probes`, `suspects` and own `TARGETS`."""
