lintel_tests(osrlib USES formats pieces prove run)
