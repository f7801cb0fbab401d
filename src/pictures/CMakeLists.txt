lintel_module(pictures USES scene document)
