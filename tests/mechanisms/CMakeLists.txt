lintel_tests(mechanisms OPTIMIZED USES prove sheet pieces)
