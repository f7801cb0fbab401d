lintel_tests(pieces USES kit)
