lintel_module(backend USES kit)
