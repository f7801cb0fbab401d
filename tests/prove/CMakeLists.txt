lintel_tests(prove USES prove sheet pieces formats)
