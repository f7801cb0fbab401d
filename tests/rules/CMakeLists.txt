lintel_tests(rules USES rules)
