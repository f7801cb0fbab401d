lintel_tests(run USES guide sheet pieces)
