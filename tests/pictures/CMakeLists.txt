lintel_tests(pictures USES pictures pieces sheet LIBRARIES pugixml::pugixml)
