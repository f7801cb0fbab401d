lintel_tests(formats USES formats pieces prove)
