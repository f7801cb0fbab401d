find_package(benchmark REQUIRED)

# One program for every subject. Run it from the top of the project, and pick with --benchmark_filter.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(lintel_bench EXCLUDE_FROM_ALL ${sources})
lintel_configure(lintel_bench)
get_property(modules GLOBAL PROPERTY LINTEL_MODULES)
target_include_directories(lintel_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(lintel_bench PRIVATE ${modules} fmt::fmt benchmark::benchmark_main)
set_target_properties(lintel_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
