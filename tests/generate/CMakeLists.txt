lintel_tests(generate USES generate sheet pieces)
