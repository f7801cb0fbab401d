if(NOT EMSCRIPTEN)
    lintel_module(print USES pictures document LIBRARIES PkgConfig::pangocairo PkgConfig::libzip)
endif()
