lintel_tests(sheet USES kit)
