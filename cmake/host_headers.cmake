# lintel_host_headers(TARGET FOLDER [DEFINITION...]) stands in for a package of the host, used as headers alone, in the
# WebAssembly build. The folder is linked into the build tree, because all of /usr/include would bring in glibc.
function(lintel_host_headers target folder)
    find_path(LINTEL_HOST_${folder} ${folder} PATHS /usr/include /usr/local/include /opt/homebrew/include
        NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED)
    set(links ${PROJECT_BINARY_DIR}/host-headers)
    file(MAKE_DIRECTORY ${links})
    file(CREATE_LINK ${LINTEL_HOST_${folder}}/${folder} ${links}/${folder} SYMBOLIC)
    add_library(${target} INTERFACE IMPORTED)
    target_include_directories(${target} INTERFACE ${links})
    target_compile_definitions(${target} INTERFACE ${ARGN})
endfunction()

lintel_host_headers(fmt::fmt fmt FMT_HEADER_ONLY)
lintel_host_headers(nlohmann_json::nlohmann_json nlohmann)
lintel_host_headers(tomlplusplus::tomlplusplus toml++)
lintel_host_headers(cereal::cereal cereal)
lintel_host_headers(lintel_rapidjson rapidjson)
lintel_host_headers(lintel_stb stb)
