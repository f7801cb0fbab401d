if(LINTEL_CAIRO)
    lintel_module(print USES pictures document LIBRARIES PkgConfig::pangocairo PkgConfig::libzip)
endif()
