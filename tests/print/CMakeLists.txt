lintel_tests(print USES document pieces print sheet LIBRARIES PkgConfig::pangocairo)
