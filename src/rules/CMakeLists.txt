lintel_module(rules USES base)
