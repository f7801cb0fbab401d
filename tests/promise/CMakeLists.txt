lintel_tests(promise OPTIMIZED USES creatures guide sheet pieces)
