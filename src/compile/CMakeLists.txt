lintel_module(compile USES model rules scene)
