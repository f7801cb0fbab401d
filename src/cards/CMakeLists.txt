lintel_module(cards USES document sheet pieces prove formats)

# The built-in cards become string literals, in a table that built_in.cpp includes.
file(GLOB built_in_cards CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/cards/*/*.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${built_in_cards})
set(table "")
foreach(card IN LISTS built_in_cards)
    file(READ ${card} text)
    file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${card})
    string(APPEND table "{\"${name}\", R\"card(${text})card\"},\n")
endforeach()
file(CONFIGURE OUTPUT built_in_cards.inc CONTENT "@table@" @ONLY)
target_include_directories(lintel_cards PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
