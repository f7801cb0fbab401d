lintel_module(creatures USES document run)
