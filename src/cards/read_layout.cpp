#include "cards/read.hpp"
#include "cards/regions.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::cards {
namespace {

constexpr int most_cells = 32;
constexpr int fewest_rooms = 3;

bool is_letter(char cell) {
    return (cell >= 'a' && cell <= 'z') || (cell >= 'A' && cell <= 'Z');
}

/// A drawn plan as it was typed, and where.
class Sketch {
public:
    Sketch(const Reading& reading, const Value& map) : reading_(reading), map_(map) {}

    std::vector<std::string> rows() {
        if (!read_cells() || !check_rooms() || !check_joined()) {
            return {};
        }
        const Rect bounds = bounds_of(open_cells());
        std::vector<std::string> trimmed(bounds.height);
        for (const Square cell : squares_of(bounds)) {
            trimmed[cell.y - bounds.y] += cells_[cell];
        }
        return trimmed;
    }

private:
    /// The sheet's reader knows where each row stands in the file. It takes the letters for keys and doors.
    bool read_cells() {
        const std::size_t faults = reading_.diagnostics.size();
        // Runs of letters, and no dots, are usual here.
        floor_ = reading_.sheet.map(map_, {}, 1, sheet::Reader::Slips::ignored);
        if (std::max(floor_.tiles.width(), floor_.tiles.height()) > most_cells) {
            return fault(map_.source, fmt::format("A layout has at most {} cells each way.", most_cells),
                         "Each cell is a whole room: the plan is stretched over the floor.");
        }
        cells_ = Grid<char>(floor_.tiles.width(), floor_.tiles.height(), '#');
        for (const Square cell : cells_.squares()) {
            if (floor_.terrain_at(cell) != nullptr) {
                return not_a_cell(cell);
            }
            cells_[cell] = floor_.is_open(cell) ? '.' : '#';
        }
        for (const model::Thing& thing : floor_.things) {
            if (thing.glyph != "@" && !is_letter(thing.glyph.front())) {
                return not_a_cell(thing.at);
            }
            cells_[thing.at] = thing.glyph.front();
        }
        return reading_.diagnostics.size() == faults;
    }

    bool check_rooms() const {
        Grid<std::uint8_t> seen(cells_.width(), cells_.height());
        std::string rooms;
        for (const Square cell : open_cells()) {
            if (seen[cell] != 0) {
                continue;
            }
            const char letter = cells_[cell];
            const std::vector<Square> room =
                spread(cell, seen, [&](Square next) { return letter != '.' && cells_[next] == letter; });
            const Rect bounds = bounds_of(room);
            if (static_cast<int>(room.size()) != bounds.width * bounds.height) {
                return fault(floor_.source_of(cell), fmt::format("The room \"{}\" is not a rectangle.", letter),
                             "Split it into rectangles, each with a letter of its own.");
            }
            if ((letter == 'B' || letter == '@') && rooms.find(letter) != std::string::npos) {
                return fault(floor_.source_of(cell), fmt::format("A layout has only one room \"{}\".", letter));
            }
            if (letter == 'B' && std::min(bounds.width, bounds.height) < 2) {
                return fault(floor_.source_of(cell), "The boss room needs 2 x 2 cells or more.");
            }
            rooms += letter;
        }
        if (rooms.find('B') == std::string::npos) {
            return fault(map_.source, "This layout has no boss room.", "Draw one with B, 2 x 2 cells or more.");
        }
        return rooms.size() >= fewest_rooms ||
               fault(map_.source, fmt::format("A layout needs {} rooms or more.", fewest_rooms));
    }

    bool check_joined() const {
        const std::vector<Square> open = open_cells();
        Grid<std::uint8_t> seen(cells_.width(), cells_.height());
        spread(open.front(), seen, [&](Square next) { return cells_[next] != '#'; });
        const auto apart = std::find_if(open.begin(), open.end(), [&](Square cell) { return seen[cell] == 0; });
        return apart == open.end() || fault(floor_.source_of(*apart), "This room is not joined to the first one.",
                                            "Rooms must touch by their sides, not only at corners.");
    }

    std::vector<Square> open_cells() const {
        std::vector<Square> open;
        for (const Square cell : cells_.squares()) {
            if (cells_[cell] != '#') {
                open.push_back(cell);
            }
        }
        return open;
    }

    bool not_a_cell(Square cell) const {
        return fault(floor_.source_of(cell), "This is not a cell of a layout.",
                     "Use # for rock, . for a room, a letter for a larger one, B for the boss and @ for the entrance.");
    }

    bool fault(SourcePosition source, std::string message, std::string advice = {}) const {
        reading_.fault("layout.invalid", source, std::move(message), std::move(advice));
        return false;
    }

    const Reading& reading_;
    const Value& map_;
    model::Floor floor_;
    Grid<char> cells_;
};

} // namespace

void read_layout(const Reading& reading, LayoutCard& card) {
    document::Fields& fields = reading.fields;
    if (const std::optional<int> formula = fields.choice("formula", {"halls", "cavern"})) {
        card.formula = *formula == 0 ? LayoutCard::Formula::halls : LayoutCard::Formula::cavern;
    }
    const Value& map = fields.any("map");
    if (fields.has("formula") == fields.has("map")) {
        reading.fault(map.is_null() ? "field.missing" : "field.invalid", map.is_null() ? card.source : map.source,
                      "A layout has either a `map` or a `formula`.");
    } else if (!map.is_null()) {
        card.rows = Sketch(reading, map).rows();
    }
}

} // namespace lintel::cards
