# The language level and warnings of every target in this project.
function(lintel_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES
        CXX_EXTENSIONS OFF
        CXX_VISIBILITY_PRESET hidden
        VISIBILITY_INLINES_HIDDEN ON
        POSITION_INDEPENDENT_CODE ON
        UNITY_BUILD_BATCH_SIZE 0)
    if(NOT MSVC)
        # Designated initializers leave defaulted fields out on purpose. GCC 12 sees overlaps in std::string that
        # are not there (GCC bug 105329).
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
            $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict> $<$<BOOL:${LINTEL_WARNINGS_AS_ERRORS}>:-Werror>)
    endif()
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
    target_link_libraries(lintel_${name} PUBLIC ${module_USES} PRIVATE fmt::fmt ${module_LIBRARIES})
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
