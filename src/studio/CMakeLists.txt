lintel_module(studio USES kit)
