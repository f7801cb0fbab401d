# The C API, and the C++ API beside it. Both are thin over kit.
lintel_module(capi USES kit backend)

if(EMSCRIPTEN)
    include(${PROJECT_SOURCE_DIR}/cmake/wasm.cmake)
    return()
endif()

# lintel_offer(TARGET NAME) makes a library what users link as lintel::NAME.
function(lintel_offer target name)
    add_library(lintel::${name} ALIAS ${target})
    set_target_properties(${target} PROPERTIES
        OUTPUT_NAME lintel
        EXPORT_NAME ${name}
        LINKER_LANGUAGE CXX
        ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    target_compile_features(${target} INTERFACE cxx_std_17)
endfunction()

# The shared library exports those two and nothing else.
add_library(lintel_library SHARED $<TARGET_OBJECTS:lintel_capi>)
lintel_offer(lintel_library lintel)
lintel_drop_unused_code(lintel_library)
# Raise SOVERSION when a public struct changes, so that an old program does not load a library that it would misread.
set_target_properties(lintel_library PROPERTIES PREFIX lib SOVERSION 2)
target_link_libraries(lintel_library PRIVATE lintel_capi)
if(LINUX)
    target_link_options(lintel_library PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
elseif(WIN32)
    target_compile_definitions(lintel_capi PRIVATE LINTEL_BUILDING)
endif()

# The core is also one static archive of every module.
if(NOT LINTEL_CAIRO)
    get_property(objects GLOBAL PROPERTY LINTEL_MODULES)
    list(TRANSFORM objects REPLACE ".+" "$<TARGET_OBJECTS:\\0>")
    add_library(lintel_static STATIC ${objects} ${lintel_codec_objects})
    lintel_offer(lintel_static static)
    if(NOT lintel_codec_objects)
        target_link_libraries(lintel_static INTERFACE ${lintel_codecs} ${CMAKE_DL_LIBS})
    endif()
    if(MSVC) # where lintel.lib belongs to the DLL
        set_target_properties(lintel_static PROPERTIES OUTPUT_NAME lintel_static)
    endif()
endif()
