lintel_tests(promise OPTIMIZED USES kit)
