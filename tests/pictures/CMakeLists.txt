find_package(pugixml REQUIRED)
lintel_tests(pictures USES pictures pieces sheet LIBRARIES pugixml::pugixml)
