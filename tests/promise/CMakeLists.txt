lintel_tests(promise USES creatures guide sheet pieces)
