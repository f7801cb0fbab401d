lintel_tests(furnish USES generate)
