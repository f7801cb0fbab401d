# The program as its users meet it: through processes, pipes, signals and files.
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

set(environment LINTEL=$<TARGET_FILE:lintel>)
if(LINUX)
    add_library(die_while_writing MODULE die_while_writing.cpp)
    list(APPEND environment LINTEL_DIE_WHILE_WRITING=$<TARGET_FILE:die_while_writing>)
endif()

file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
foreach(script ${scripts})
    cmake_path(GET script STEM name)
    add_test(NAME cli.${name} COMMAND Python3::Interpreter -B ${script} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(cli.${name} PROPERTIES ENVIRONMENT "${environment}")
endforeach()
# AddressSanitizer cannot start under a limit on memory.
set_tests_properties(cli.test_limits PROPERTIES LABELS unsanitized)
