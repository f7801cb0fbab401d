# The manual's commands, code and links. It borrows the Python package that tests/python lays out.
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

add_test(NAME manual COMMAND Python3::Interpreter -B -m unittest WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set(environment
    LINTEL=$<TARGET_FILE:lintel>
    LINTEL_LIBRARY=$<TARGET_FILE:lintel_library>
    PYTHONPATH=${CMAKE_CURRENT_BINARY_DIR}/../python
    CXX=${CMAKE_CXX_COMPILER})
set_tests_properties(manual PROPERTIES ENVIRONMENT "${environment}" LABELS unsanitized)
