lintel_tests(prove OPTIMIZED USES prove sheet pieces formats)
