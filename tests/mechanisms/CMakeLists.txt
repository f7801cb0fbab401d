lintel_tests(mechanisms USES prove sheet pieces)
