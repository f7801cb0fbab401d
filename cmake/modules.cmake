# The language level and warnings of every target in this project.
function(lintel_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES
        CXX_EXTENSIONS OFF
        CXX_VISIBILITY_PRESET hidden
        VISIBILITY_INLINES_HIDDEN ON
        POSITION_INDEPENDENT_CODE ON
        UNITY_BUILD_BATCH_SIZE 0)
    if(WIN32)
        target_compile_definitions(${target} PRIVATE NOMINMAX=1 WIN32_LEAN_AND_MEAN)
    endif()
    if(MINGW) # whose assembler takes quadratic time in the number of functions
        set_target_properties(${target} PROPERTIES UNITY_BUILD_BATCH_SIZE 20)
    endif()
    if(MSVC)
        target_compile_options(${target} PRIVATE /utf-8 /bigobj /Zc:__cplusplus)
        target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
    else()
        # A fused multiply-add, as on Arm, would round differently from every other platform.
        target_compile_options(${target} PRIVATE -ffp-contract=off $<$<PLATFORM_ID:Linux>:-ffunction-sections>)
        # Designated initializers leave defaulted fields out on purpose. GCC 12 sees overlaps in std::string that
        # are not there (GCC bug 105329), and GCC 16 a dangling pointer wherever one arm of `?:` makes a temporary.
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
            "$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-dangling-pointer>"
            $<$<BOOL:${LINTEL_WARNINGS_AS_ERRORS}>:-Werror>)
    endif()
endfunction()

# MSVC and Emscripten do this unasked.
function(lintel_drop_unused_code target)
    target_link_options(${target} PRIVATE
        $<$<PLATFORM_ID:Linux>:LINKER:--gc-sections> $<$<PLATFORM_ID:Darwin>:LINKER:-dead_strip>)
endfunction()

# lintel_embed(MODULE TABLE PATTERN FILE...) writes TABLE, for the module to include: a line {"name", "text"} for each
# file, whose name is what the pattern's group matches in its path.
function(lintel_embed module table pattern)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
    set(lines "")
    foreach(file IN LISTS ARGN)
        file(READ ${file} text)
        string(REGEX REPLACE "${pattern}" "\\1" name ${file})
        # MSVC takes at most 16 kB in one literal, so each paragraph has its own.
        string(REPLACE "\n\n" "\n)text\" R\"text(\n" text "${text}")
        string(APPEND lines "{\"${name}\", R\"text(${text})text\"},\n")
    endforeach()
    file(CONFIGURE OUTPUT ${table} CONTENT "@lines@" @ONLY)
    target_include_directories(lintel_${module} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

# lintel_module(NAME [USES module...] [LIBRARIES target...] [EXCLUDE subfolder]) makes the current folder the library
# lintel_NAME.
function(lintel_module name)
    cmake_parse_arguments(PARSE_ARGV 1 module "" "EXCLUDE" "USES;LIBRARIES")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
    if(module_EXCLUDE)
        list(FILTER sources EXCLUDE REGEX "^${module_EXCLUDE}/")
    endif()
    add_library(lintel_${name} STATIC ${sources})
    lintel_configure(lintel_${name})
    set_property(GLOBAL APPEND PROPERTY LINTEL_MODULES lintel_${name})
    target_include_directories(lintel_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
    list(TRANSFORM module_USES PREPEND lintel_)
    target_link_libraries(lintel_${name} PUBLIC ${module_USES} PRIVATE fmt::fmt-header-only ${module_LIBRARIES})
endfunction()

# lintel_tests(NAME [OPTIMIZED] USES module... [LIBRARIES target...]) makes the current folder the test program
# NAME_tests. Optimizing the tests' own code takes longer than it saves, unless they run searches of their own.
function(lintel_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 tests "OPTIMIZED" "" "USES;LIBRARIES")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    add_executable(${name}_tests ${sources})
    lintel_configure(${name}_tests)
    if(NOT tests_OPTIMIZED AND NOT MSVC)
        target_compile_options(${name}_tests PRIVATE -O0)
    endif()
    target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    list(TRANSFORM tests_USES PREPEND lintel_)
    target_link_libraries(${name}_tests PRIVATE ${tests_USES} ${tests_LIBRARIES} fmt::fmt GTest::gmock GTest::gtest_main)
    # Tests name their files from the top of the project.
    gtest_discover_tests(${name}_tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} DISCOVERY_MODE PRE_TEST
        DISCOVERY_TIMEOUT 60)
endfunction()
