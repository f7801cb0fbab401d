lintel_module(run USES rules puzzles document)
