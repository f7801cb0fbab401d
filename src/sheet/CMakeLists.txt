lintel_module(sheet USES document model compile)
