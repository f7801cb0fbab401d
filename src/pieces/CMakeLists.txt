lintel_module(pieces USES compile puzzles)
