lintel_tests(cards USES cards)
