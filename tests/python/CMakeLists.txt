find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

# The package as its wheel lays it out, made of links.
set(package ${CMAKE_CURRENT_BINARY_DIR}/lintel)
set(library liblintel${CMAKE_SHARED_LIBRARY_SUFFIX})
file(MAKE_DIRECTORY ${package})
file(CREATE_LINK ${PROJECT_BINARY_DIR}/${library} ${package}/${library} SYMBOLIC)
file(GLOB modules CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/python/lintel/*.py)
foreach(module ${modules})
    cmake_path(GET module FILENAME name)
    file(CREATE_LINK ${module} ${package}/${name} SYMBOLIC)
endforeach()

add_test(NAME python.package COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_package.py
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
# An ordinary Python cannot load a library that was built with AddressSanitizer.
set_tests_properties(python.package PROPERTIES ENVIRONMENT PYTHONPATH=${CMAKE_CURRENT_BINARY_DIR} LABELS unsanitized)
