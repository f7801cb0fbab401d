# fmt and toml++ are used as headers alone, so that the library does not need them when it runs.

# lintel_headers(TARGET FOLDER...) is a library of headers whose package has no such target.
function(lintel_headers target)
    add_library(${target} INTERFACE IMPORTED)
    target_include_directories(${target} INTERFACE ${ARGN})
endfunction()

if(LINTEL_CROSS_DEPENDENCIES)
    include(${CMAKE_CURRENT_LIST_DIR}/cross_dependencies.cmake)
    return()
endif()

find_package(fmt 9 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(cereal 1.3 REQUIRED)
find_package(tomlplusplus 3.3 REQUIRED)
lintel_headers(lintel_toml $<TARGET_PROPERTY:tomlplusplus::tomlplusplus,INTERFACE_INCLUDE_DIRECTORIES>)
find_package(RapidJSON 1.1 REQUIRED QUIET)
lintel_headers(lintel_rapidjson ${RAPIDJSON_INCLUDE_DIRS} ${RapidJSON_INCLUDE_DIRS})
find_path(LINTEL_STB_FOLDER stb_image_write.h PATH_SUFFIXES stb REQUIRED)
lintel_headers(lintel_stb ${LINTEL_STB_FOLDER})
if(LINTEL_BUILD_PROGRAM OR LINTEL_BUILD_TESTS)
    find_package(CLI11 2.1 REQUIRED)
endif()

# What reads Tiled's files. The core links it statically where the packages allow.
find_package(pugixml 1.11 REQUIRED)
find_package(zstd CONFIG REQUIRED)
if(NOT LINTEL_CAIRO AND TARGET pugixml::static AND TARGET zstd::libzstd_static)
    set(ZLIB_USE_STATIC_LIBS ${LINUX})
    set(lintel_codecs pugixml::static zstd::libzstd_static ZLIB::ZLIB)
elseif(TARGET zstd::libzstd_shared)
    set(lintel_codecs pugixml::pugixml zstd::libzstd_shared ZLIB::ZLIB)
else()
    set(lintel_codecs pugixml::pugixml zstd::libzstd_static ZLIB::ZLIB)
endif()
find_package(ZLIB REQUIRED)

if(LINTEL_CAIRO)
    # Cairo and Pango have no CMake package, and Debian's for libzip wants its programs installed.
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(pangocairo REQUIRED IMPORTED_TARGET GLOBAL pangocairo>=1.44)
    pkg_check_modules(libzip REQUIRED IMPORTED_TARGET GLOBAL libzip>=1.6)
endif()
