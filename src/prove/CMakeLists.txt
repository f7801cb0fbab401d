lintel_module(prove USES rules)
