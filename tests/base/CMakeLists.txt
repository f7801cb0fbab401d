lintel_tests(base USES base)
