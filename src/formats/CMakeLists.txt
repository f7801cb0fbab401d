lintel_module(formats USES document model rules compile scene sheet prove LIBRARIES cereal::cereal lintel_stb)
if(NOT EMSCRIPTEN)
    target_link_libraries(lintel_formats PRIVATE PkgConfig::tiled_codecs)
endif()
