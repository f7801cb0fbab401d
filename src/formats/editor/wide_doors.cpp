#include "formats/editor/wide_doors.hpp"

#include "formats/exchange.hpp"

#include <fmt/format.h>

#include <set>

namespace lintel::formats::editor {

bool DoorNarrower::is_open(Rect line) const {
    bool all = true;
    for (const Square square : squares_of(line)) {
        all = all && floor_.is_open(square);
    }
    return all;
}

bool DoorNarrower::is_shut(Rect area, Direction way) const {
    bool all = true;
    for (const Square square : squares_of(overlap(area, floor_.tiles.bounds()))) {
        all = all && (area.contains(step(square, way)) || obstacles_.blocks(square, way));
    }
    return all;
}

std::optional<Square> DoorNarrower::narrow_along(Rect area, std::optional<Direction> axis) {
    area = overlap(area, floor_.tiles.bounds());
    coverage_.add(area);
    std::optional<Rect> column;
    std::optional<Rect> row;
    for (int x = area.x; x < area.x + area.width && !column && axis != Direction::east; ++x) {
        column = is_open({x, area.y - 1, 1, area.height + 2}) ? std::optional(Rect{x, area.y, 1, area.height}) : column;
    }
    for (int y = area.y; y < area.y + area.height && !row && axis != Direction::south; ++y) {
        row = is_open({area.x - 1, y, area.width + 2, 1}) ? std::optional(Rect{area.x, y, area.width, 1}) : row;
    }
    if (column.has_value() == row.has_value()) {
        return std::nullopt;
    }
    const Rect way = column ? *column : *row;
    for (const Square square : squares_of(area)) {
        floor_.tiles[square] = way.contains(square) ? floor_.tiles[square] : model::Tile{};
    }
    return narrowed_.emplace_back(area, Square{way.x, way.y}).second;
}

std::optional<Square> DoorNarrower::narrow(Rect reached, Rect covers) {
    if (const std::optional<Square> doorway = narrow_along(reached, std::nullopt)) {
        return doorway;
    }
    for (const Direction axis : {Direction::south, Direction::east}) {
        if (is_shut(covers, clockwise(axis)) && is_shut(covers, opposite(clockwise(axis)))) {
            return narrow_along(covers, axis);
        }
    }
    return std::nullopt;
}

void DoorNarrower::report(int floor, Diagnostics& diagnostics) const {
    if (narrowed_.empty()) {
        return;
    }
    const auto& [area, doorway] = narrowed_.front();
    note_assumed(
        diagnostics,
        fmt::format("This door of {} x {} squares is taken as a door of one square in a wall.{}", area.width,
                    area.height,
                    narrowed_.size() > 1 ? fmt::format(" So are {} more on this floor.", narrowed_.size() - 1) : ""),
        Place{floor, doorway});
}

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
