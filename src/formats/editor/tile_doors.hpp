#pragma once

#include "formats/editor/glossary.hpp"

#include <map>
#include <vector>

namespace lintel::formats::editor {

/// Finds the doors that are drawn with several tiles, such as a left and a right half. Read as one door for each tile,
/// they would take a key each.
class TileDoors {
public:
    /// Whether it makes any difference if such a door is one or several.
    static bool is_for(const Meaning& meaning, const Brush& brush);

    void add(Square square, std::uint32_t brush, const Legend::Line* line) { tiles_[square] = {brush, line}; }

    struct Door {
        Rect area;
        std::uint32_t brush = 0;
    };

    /// Tiles of one line of the mapping that touch are one door, if they make a rectangle in which none repeats.
    std::vector<Door> doors() const;

private:
    struct Part {
        std::uint32_t brush = 0;
        const Legend::Line* line = nullptr;
    };

    std::map<Square, Part> tiles_;
};

} // namespace lintel::formats::editor
