lintel_tests(osrlib USES formats generate guide pieces)
