lintel_module(kit USES cards creatures document formats generate guide osrlib pictures pieces prove repair run sheet
    LIBRARIES ${CMAKE_DL_LIBS})
if(LINTEL_CAIRO)
    target_link_libraries(lintel_kit PRIVATE lintel_print)
    target_compile_definitions(lintel_kit PRIVATE LINTEL_CAIRO)
endif()
target_include_directories(lintel_kit PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_definitions(lintel_kit PRIVATE LINTEL_VERSION="${PROJECT_VERSION}")

include(GNUInstallDirs)
set_source_files_properties(page.cpp PROPERTIES
    COMPILE_DEFINITIONS LINTEL_DATA_FOLDER="${CMAKE_INSTALL_FULL_DATADIR}/lintel")

set(systems ${PROJECT_SOURCE_DIR}/systems)
lintel_embed(kit built_in_systems.inc "^.*/(.+)\\.toml$" ${systems}/bx.toml ${systems}/5e.toml)
