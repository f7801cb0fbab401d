lintel_tests(osrlib OPTIMIZED USES kit)
