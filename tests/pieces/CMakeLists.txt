lintel_tests(pieces USES sheet pieces)
