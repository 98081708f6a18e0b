"""What every game's compiled kernel is built from: records, random streams and the compiler."""
