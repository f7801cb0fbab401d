lintel_tests(document USES document)
