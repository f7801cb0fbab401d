# The dependencies for WebAssembly, Windows and macOS, when they are built on Debian, which has no packages for them.

# lintel_host_headers(TARGET FOLDER) stands in for a package of the host that is only headers. The folder is linked into
# the build tree, because all of /usr/include would bring in glibc.
set(links ${PROJECT_BINARY_DIR}/host-headers)
file(MAKE_DIRECTORY ${links})
function(lintel_host_headers target folder)
    find_path(LINTEL_HOST_${folder} ${folder} PATHS /usr/include /usr/local/include /opt/homebrew/include
        NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED)
    file(CREATE_LINK ${LINTEL_HOST_${folder}}/${folder} ${links}/${folder} SYMBOLIC)
    lintel_headers(${target} ${links})
endfunction()

lintel_host_headers(fmt::fmt-header-only fmt)
target_compile_definitions(fmt::fmt-header-only INTERFACE FMT_HEADER_ONLY)
lintel_host_headers(nlohmann_json::nlohmann_json nlohmann)
lintel_host_headers(lintel_toml toml++)
lintel_host_headers(cereal::cereal cereal)
lintel_host_headers(lintel_rapidjson rapidjson)
lintel_host_headers(lintel_stb stb)
target_include_directories(lintel_stb INTERFACE ${links}/stb)
if(LINTEL_BUILD_PROGRAM)
    lintel_host_headers(CLI11::CLI11 CLI)
endif()

# Of pugixml, zlib and Zstandard, the parts that read are compiled from their sources.
execute_process(COMMAND ${PROJECT_SOURCE_DIR}/scripts/codec-sources
    OUTPUT_VARIABLE sources OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
enable_language(C)
set(zlib adler32.c crc32.c inffast.c inflate.c inftrees.c zutil.c)
list(TRANSFORM zlib PREPEND ${sources}/zlib/)
file(GLOB zstd ${sources}/zstd/lib/common/*.c ${sources}/zstd/lib/decompress/*.c)
add_library(lintel_codecs OBJECT ${sources}/pugixml/src/pugixml.cpp ${zlib} ${zstd})
target_include_directories(lintel_codecs SYSTEM PUBLIC ${sources}/pugixml/src ${sources}/zlib ${sources}/zstd/lib)
target_compile_definitions(lintel_codecs PUBLIC PUGIXML_NO_XPATH
    PRIVATE ZSTD_DISABLE_ASM ZSTD_NO_INLINE HUF_FORCE_DECOMPRESS_X1 ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT
    ZSTD_STRIP_ERROR_STRINGS ZSTD_TRACE=0 DYNAMIC_BMI2=0 ZSTDLIB_VISIBLE= ZSTDERRORLIB_VISIBILITY=)
# Before 1.3.1, zlib takes macOS for Mac OS 9, and defines fdopen away unless it is a macro.
target_compile_definitions(lintel_codecs PRIVATE $<$<PLATFORM_ID:Darwin>:fdopen=fdopen>)
set_target_properties(lintel_codecs PROPERTIES
    UNITY_BUILD OFF POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden)
set(lintel_codec_objects $<TARGET_OBJECTS:lintel_codecs>)
set(lintel_codecs lintel_codecs)
