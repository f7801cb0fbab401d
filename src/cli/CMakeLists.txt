find_package(Threads REQUIRED)

lintel_module(cli USES kit LIBRARIES CLI11::CLI11 Threads::Threads EXCLUDE programs)

add_executable(lintel programs/lintel.cpp)
add_executable(lintel_manual programs/manual.cpp)
foreach(program lintel lintel_manual)
    lintel_configure(${program})
    target_link_libraries(${program} PRIVATE lintel_cli)
endforeach()
lintel_drop_unused_code(lintel)
set_target_properties(lintel PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

set(manual_files lintel.1 lintel.bash lintel.zsh lintel.fish)
add_custom_command(OUTPUT ${manual_files} COMMAND lintel_manual DEPENDS lintel_manual)
add_custom_target(lintel_manual_files ALL DEPENDS ${manual_files})
