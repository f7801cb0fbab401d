lintel_module(pieces USES compile document puzzles)
# An object of its own, so that tests/new_piece can link another catalog in its place.
set_source_files_properties(catalog.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
