cmake_minimum_required(VERSION 3.25)
project(lintel VERSION 1.1.0 LANGUAGES CXX DESCRIPTION "Dungeons that cannot strand the player")

option(LINTEL_BUILD_PROGRAM "Build the lintel program, and not the library alone" ${PROJECT_IS_TOP_LEVEL})
option(LINTEL_BUILD_TESTS "Build the tests" OFF)
option(LINTEL_BUILD_FUZZERS "Build the libFuzzer targets; the preset fuzz sets the flags" OFF)
option(LINTEL_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)
option(LINTEL_CROSS_DEPENDENCIES "Take the host's headers and Debian's sources, to build for another system" OFF)

# Inside another project, Lintel is the core unless it is asked for more.
set(with_cairo ${LINTEL_BUILD_TESTS})
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CROSSCOMPILING)
    find_package(PkgConfig QUIET)
    if(PKG_CONFIG_FOUND)
        pkg_check_modules(printing QUIET pangocairo libzip)
        set(with_cairo ${printing_FOUND})
    endif()
endif()
option(LINTEL_CAIRO "Build the png, pdf, uvtt and foundry exports, which need Cairo, Pango and libzip" ${with_cairo})

# One translation unit for each module is several times quicker to build from nothing.
if(NOT DEFINED CMAKE_UNITY_BUILD)
    set(CMAKE_UNITY_BUILD ON)
endif()

include(cmake/modules.cmake)
include(cmake/dependencies.cmake)

# Lowest first. A module may use only those that its own CMakeLists.txt names.
foreach(module base document model rules scene compile sheet puzzles pieces prove repair run guide creatures formats cards
               generate osrlib pictures print kit backend capi)
    add_subdirectory(src/${module})
endforeach()

if(LINTEL_BUILD_PROGRAM OR LINTEL_BUILD_TESTS)
    add_subdirectory(src/cli)
endif()

# Little time is spent in these, and they are a third of the code. Making them small keeps the core under 7 MB.
if(LINUX)
    foreach(module repair formats osrlib kit backend)
        target_compile_options(lintel_${module} PRIVATE $<$<CONFIG:Release>:-Os>)
    endforeach()
endif()

# WebAssembly is built for size, but for the modules that the studio waits for at each edit.
if(EMSCRIPTEN)
    foreach(module base document model sheet rules compile pieces scene prove backend)
        target_compile_options(lintel_${module} PRIVATE -O2)
    endforeach()
    target_link_options(lintel_wasm PRIVATE -O2)
else()
    include(cmake/install.cmake)
endif()

if(LINTEL_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(bench)
endif()

if(LINTEL_BUILD_FUZZERS)
    add_subdirectory(fuzz)
endif()
