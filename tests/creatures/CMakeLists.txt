lintel_tests(creatures USES cards creatures guide sheet pieces)
