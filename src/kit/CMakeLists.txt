lintel_module(kit USES cards creatures document formats generate guide osrlib pictures pieces prove repair run sheet)
target_include_directories(lintel_kit PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_definitions(lintel_kit PRIVATE LINTEL_VERSION="${PROJECT_VERSION}")
if(NOT EMSCRIPTEN)
    include(GNUInstallDirs)
    set_source_files_properties(page.cpp PROPERTIES
        COMPILE_DEFINITIONS LINTEL_DATA_FOLDER="${CMAKE_INSTALL_FULL_DATADIR}/lintel")
    target_link_libraries(lintel_kit PRIVATE lintel_print)
endif()

# The built-in systems of rules become string literals, in a table that systems.cpp includes.
set(table "")
foreach(system bx 5e)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/systems/${system}.toml)
    file(READ ${PROJECT_SOURCE_DIR}/systems/${system}.toml text)
    string(APPEND table "{\"${system}\", R\"system(${text})system\"},\n")
endforeach()
file(CONFIGURE OUTPUT built_in_systems.inc CONTENT "@table@" @ONLY)
target_include_directories(lintel_kit PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
