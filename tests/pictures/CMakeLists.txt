find_package(pugixml REQUIRED)
lintel_tests(pictures USES kit LIBRARIES pugixml::pugixml)
