#pragma once

#include "support/sheets.hpp"

namespace lintel::support {

inline scene::Scene scene_from(std::string_view sheet) {
    return compile::stage(dungeon_from(sheet), catalog());
}

inline scene::Scene every_piece_scene() {
    return scene_from(file_text("tests/cases/pictures/every_piece.toml"));
}

inline int occurrences(std::string_view text, std::string_view part) {
    int count = 0;
    for (std::size_t at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) {
        ++count;
    }
    return count;
}

} // namespace lintel::support
