lintel_module(guide USES run prove)
