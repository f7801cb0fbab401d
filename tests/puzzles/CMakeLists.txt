lintel_tests(puzzles USES sheet pieces puzzles guide)
