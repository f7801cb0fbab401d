lintel_tests(sheet USES sheet pieces prove)
