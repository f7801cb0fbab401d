# lintel_fuzzer(NAME SOURCE file USES module...) makes the program fuzz_NAME, which fuzz/run starts on fuzz/seeds/NAME/*.
function(lintel_fuzzer name)
    cmake_parse_arguments(PARSE_ARGV 1 fuzzer "" "SOURCE" "USES")
    add_executable(fuzz_${name} ${fuzzer_SOURCE})
    lintel_configure(fuzz_${name})
    list(TRANSFORM fuzzer_USES PREPEND lintel_)
    target_include_directories(fuzz_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(fuzz_${name} PRIVATE ${fuzzer_USES} fmt::fmt)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endfunction()

# A format is told from its content, so one program serves them all. Each has seeds, and so a run, of its own.
lintel_fuzzer(formats SOURCE formats.cpp USES kit)
lintel_fuzzer(osrlib SOURCE osrlib.cpp USES kit)
lintel_fuzzer(cards SOURCE cards.cpp USES generate sheet pieces)
lintel_fuzzer(language SOURCE language.cpp USES sheet pieces)
lintel_fuzzer(game SOURCE game.cpp USES kit)
