lintel_module(generate USES cards compile prove)
