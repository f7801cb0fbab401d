find_package(pugixml REQUIRED)
lintel_tests(pictures USES generate pictures pieces sheet LIBRARIES pugixml::pugixml)
