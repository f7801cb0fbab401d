lintel_tests(repair USES kit)

# The dealers of random sheets that other suites have.
target_sources(repair_tests PRIVATE ../formats/random_sheets.cpp ../mechanisms/dealer.cpp ../mechanisms/writer.cpp
    ../promise/crowded_sheets.cpp)
