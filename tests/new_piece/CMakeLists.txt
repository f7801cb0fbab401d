lintel_tests(new_piece USES kit)
