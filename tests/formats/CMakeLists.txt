lintel_tests(formats USES formats kit pieces prove)
