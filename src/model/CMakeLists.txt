lintel_module(model USES base)
