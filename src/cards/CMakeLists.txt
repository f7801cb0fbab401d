lintel_module(cards USES document sheet pieces prove formats)

file(GLOB built_in_cards CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/cards/*/*.toml)
lintel_embed(cards built_in_cards.inc "^.*/(cards/.+)$" ${built_in_cards})
