lintel_module(formats USES document model rules compile scene sheet prove
    LIBRARIES cereal::cereal lintel_stb ${lintel_codecs})
target_sources(lintel_formats PRIVATE ${lintel_codec_objects})
