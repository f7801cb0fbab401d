#include "formats/editor/tile_doors.hpp"

#include "formats/exchange.hpp"

#include <set>

namespace lintel::formats::editor {

bool TileDoors::is_for(const Meaning& meaning, const Brush& brush) {
    const Table& fields = meaning.sense.fields;
    const Rect area = squares_of_tile(brush, {});
    return meaning.general != nullptr && meaning.sense.is_door() && !fields.contains("side") &&
           area == Rect{0, 0, 1, 1} &&
           (fields.contains("spends") || fields.contains("costs") || fields.contains("opens_from") ||
            fields.contains("closes_after"));
}

std::vector<TileDoors::Door> TileDoors::doors() const {
    std::vector<Door> doors;
    std::set<Square> seen;
    for (const auto& [first, part] : tiles_) {
        if (!seen.insert(first).second) {
            continue;
        }
        std::vector<Square> squares{first};
        std::set<std::uint32_t> brushes;
        Rect bounds;
        for (std::size_t index = 0; index < squares.size(); ++index) {
            const Square square = squares[index];
            brushes.insert(tiles_.at(square).brush);
            bounds = hull(bounds, {square.x, square.y, 1, 1});
            for (const Direction way : all_directions) {
                const auto next = tiles_.find(step(square, way));
                if (next != tiles_.end() && next->second.line == part.line && seen.insert(next->first).second) {
                    squares.push_back(next->first);
                }
            }
        }
        if (brushes.size() == squares.size() && std::ssize(squares) == std::int64_t{bounds.width} * bounds.height) {
            doors.push_back({bounds, part.brush});
            continue;
        }
        for (const Square square : squares) {
            doors.push_back({{square.x, square.y, 1, 1}, tiles_.at(square).brush});
        }
    }
    return doors;
}

} // namespace lintel::formats::editor
