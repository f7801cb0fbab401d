lintel_module(pieces USES compile document puzzles)
