"""The reports of what-ifs, sweeps and searches for balance."""
