lintel_tests(creatures USES creatures generate guide sheet pieces)
