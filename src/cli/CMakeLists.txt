lintel_module(cli USES kit LIBRARIES CLI11::CLI11 EXCLUDE "(platform|programs)")

if(WIN32)
    set(platform platform/windows.cpp)
    target_link_libraries(lintel_cli PRIVATE advapi32 shell32)
elseif(EMSCRIPTEN)
    set(platform platform/node.cpp platform/standard.cpp)
else()
    set(platform platform/posix.cpp platform/standard.cpp)
    find_package(Threads REQUIRED)
    target_link_libraries(lintel_cli PRIVATE Threads::Threads)
endif()
target_sources(lintel_cli PRIVATE ${platform})
# The systems' headers define macros with common names.
set_source_files_properties(${platform} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(lintel programs/lintel.cpp)
lintel_configure(lintel)
lintel_drop_unused_code(lintel)
target_link_libraries(lintel PRIVATE lintel_cli)
set_target_properties(lintel PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# On Windows and in WebAssembly the stack is set to the 8 MB of other systems.
if(MSVC)
    target_sources(lintel PRIVATE platform/windows.manifest)
    target_link_options(lintel PRIVATE /STACK:8388608 setargv.obj)
elseif(WIN32)
    enable_language(RC)
    target_sources(lintel PRIVATE platform/windows.rc)
    target_link_options(lintel PRIVATE LINKER:--stack,8388608)
elseif(EMSCRIPTEN)
    target_link_options(lintel PRIVATE -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=node -sNODERAWFS -sINVOKE_RUN=0
        -sSTACK_SIZE=8MB -sALLOW_MEMORY_GROWTH -sEXPORTED_RUNTIME_METHODS=callMain,FS)
endif()

# The man page and the completions are written by a program that must run here.
if(UNIX AND NOT CMAKE_CROSSCOMPILING)
    add_executable(lintel_manual programs/manual.cpp)
    lintel_configure(lintel_manual)
    target_link_libraries(lintel_manual PRIVATE lintel_cli)
    set(manual_files lintel.1 lintel.bash lintel.zsh lintel.fish)
    add_custom_command(OUTPUT ${manual_files} COMMAND lintel_manual DEPENDS lintel_manual)
    add_custom_target(lintel_manual_files ALL DEPENDS ${manual_files})
endif()
