lintel_module(osrlib USES compile document formats run)
