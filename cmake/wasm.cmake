# The C API as one ES module, with the WebAssembly inside it, so that it loads alike in Node, a bundler and a worker.
file(STRINGS ${PROJECT_SOURCE_DIR}/include/lintel/lintel.h exported REGEX "^LINTEL_API ")
list(TRANSFORM exported REPLACE "^[^(]* (lintel_[a-z_]+)\\(.*" "_\\1")
list(REMOVE_ITEM exported _lintel_dungeon_open)
list(JOIN exported "," exported)

file(CONFIGURE OUTPUT core.cpp CONTENT "")
add_executable(lintel_wasm ${CMAKE_CURRENT_BINARY_DIR}/core.cpp)
target_link_libraries(lintel_wasm PRIVATE lintel_capi)
target_link_options(lintel_wasm PRIVATE
    --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sSINGLE_FILE -sDYNAMIC_EXECUTION=0
    -sSTACK_SIZE=2MB -sALLOW_MEMORY_GROWTH -sFILESYSTEM=0
    -sEXPORTED_FUNCTIONS=${exported},_lintel_unstable_call,_malloc,_free
    -sEXPORTED_RUNTIME_METHODS=HEAPU8,HEAPU32)
set_target_properties(lintel_wasm PROPERTIES OUTPUT_NAME core SUFFIX .js RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
