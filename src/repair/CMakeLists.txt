lintel_module(repair USES compile prove)
