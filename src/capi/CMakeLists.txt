# The C API, and the C++ API beside it. Both are thin over kit.
lintel_module(capi USES kit backend)

if(EMSCRIPTEN)
    include(${PROJECT_SOURCE_DIR}/cmake/wasm.cmake)
    return()
endif()

# What users link: one shared library that exports those two and nothing else. It has no code of its own.
file(CONFIGURE OUTPUT library.cpp CONTENT "")
add_library(lintel_library SHARED ${CMAKE_CURRENT_BINARY_DIR}/library.cpp)
add_library(lintel::lintel ALIAS lintel_library)
set_target_properties(lintel_library PROPERTIES
    OUTPUT_NAME lintel
    EXPORT_NAME lintel
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(lintel_library PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,lintel_capi>)
target_include_directories(lintel_library INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(lintel_library INTERFACE cxx_std_17)
if(LINUX)
    target_link_options(lintel_library PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()
