lintel_module(base)
