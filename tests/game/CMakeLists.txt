lintel_tests(game USES kit)
