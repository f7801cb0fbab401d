lintel_module(scene USES base)
