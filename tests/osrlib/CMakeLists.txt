lintel_tests(osrlib USES kit)
