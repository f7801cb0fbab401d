lintel_module(puzzles USES rules)
