#pragma once

#include "formats/editor/glossary.hpp"
#include "formats/editor/obstacles.hpp"

#include <map>
#include <optional>
#include <vector>

namespace lintel::formats::editor {

/// A door fills one square, so a wider one becomes a door in a wall, if the way through it runs on one axis only.
class DoorNarrower {
public:
    DoorNarrower(model::Floor& floor, const Obstacles& obstacles, Coverage& coverage)
        : floor_(floor), obstacles_(obstacles), coverage_(coverage) {}

    /// Gives the doorway, and makes rock of the rest. A door's picture may have `reached` into the room before it,
    /// while the squares that it `covers` fill a gap in a wall.
    std::optional<Square> narrow(Rect reached, Rect covers);

    /// One note for all the doors of the floor.
    void report(int floor, Diagnostics& diagnostics) const;

private:
    bool is_open(Rect line) const;
    bool is_shut(Rect area, Direction way) const;
    std::optional<Square> narrow_along(Rect area, std::optional<Direction> axis);

    model::Floor& floor_;
    const Obstacles& obstacles_;
    Coverage& coverage_;
    std::vector<std::pair<Rect, Square>> narrowed_;
};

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
