#include "osrlib/format/level_reader.hpp"

#include "document/fields.hpp"
#include "document/text.hpp"
#include "rules/rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <set>

namespace lintel::osrlib {
namespace {

using document::Fields;

bool is_default(const Value& value) {
    return value.is_null() || value == Value(false) || value == Value("") || value == Value(List{}) ||
           value == Value(Table{});
}

/// "4,2:north"
std::optional<std::pair<Square, Direction>> edge_named(std::string_view key) {
    Square square;
    const char* const end = key.data() + key.size();
    const auto x = std::from_chars(key.data(), key.data() + key.size(), square.x);
    if (x.ec != std::errc() || x.ptr == end || *x.ptr != ',') {
        return std::nullopt;
    }
    const auto y = std::from_chars(x.ptr + 1, end, square.y);
    if (y.ec != std::errc() || y.ptr == end || *y.ptr != ':') {
        return std::nullopt;
    }
    const auto side = direction_named(std::string_view(y.ptr + 1, end));
    return side ? std::optional(std::pair(square, *side)) : std::nullopt;
}

/// Squares in reading order, as runs along the rows that are stacked where they line up.
std::vector<Rect> rects_covering(const std::vector<Square>& squares) {
    std::vector<Rect> rects;
    std::map<std::pair<int, int>, std::size_t> latest; // by left edge and width
    for (std::size_t first = 0, last = 0; first < squares.size(); first = ++last) {
        while (last + 1 < squares.size() && squares[last + 1] == step(squares[last], Direction::east)) {
            ++last;
        }
        const Rect run{squares[first].x, squares[first].y, static_cast<int>(last - first) + 1, 1};
        const auto [above, is_new] = latest.try_emplace({run.x, run.width}, rects.size());
        if (!is_new && rects[above->second].y + rects[above->second].height == run.y) {
            ++rects[above->second].height;
        } else {
            above->second = rects.size();
            rects.push_back(run);
        }
    }
    return rects;
}

class LevelReader {
public:
    LevelReader(const Value& level, Diagnostics& faults)
        : fields_(level, "a level", faults), faults_(faults),
          openings_(level["width"].small_integer(), level["height"].small_integer()),
          owned_(openings_.width(), openings_.height()) {
        floor_.tiles = Grid<model::Tile>(openings_.width(), openings_.height());
    }

    model::Floor read(std::span<const Square> arrivals) {
        for (const Entry& edge : fields_.table("edges").table()) {
            read_edge(edge);
        }
        for (const Value& area : fields_.list("areas")) {
            read_area(area);
        }
        for (const Value& feature : fields_.list("features")) {
            read_feature(feature, nullptr);
        }
        for (const Value& transition : fields_.list("transitions")) {
            read_transition(transition);
        }
        if (const auto entrance = cell(fields_.any("entrance"))) {
            lay({.piece = "osrlib_entrance", .source = fields_.any("entrance").source}, *entrance);
        }
        for (const Square arrival : arrivals) {
            if (floor_.tiles.contains(arrival)) {
                open(arrival);
            }
        }
        build_walls();
        return std::move(floor_);
    }

private:
    void fault(std::string message, SourcePosition source) {
        faults_.push_back({.code = "field.invalid", .message = std::move(message), .source = source});
    }

    void open(Square square) { floor_.tiles[square].shape = model::Shape::floor; }

    void lay(model::Thing thing, Square at) {
        open(at);
        thing.at = at;
        floor_.things.push_back(std::move(thing));
    }

    /// Nothing for null, or for a fault, which is reported.
    std::optional<Square> cell(const Value& value) {
        if (value.is_null()) {
            return std::nullopt;
        }
        const List& pair = value.list();
        if (pair.size() != 2 || !pair[0].is_integer() || !pair[1].is_integer()) {
            fault("A cell is two whole numbers, [x, y].", value.source);
            return std::nullopt;
        }
        const Square square{pair[0].small_integer(), pair[1].small_integer()};
        if (!floor_.tiles.contains(square)) {
            fault(fmt::format("The cell [{}, {}] lies outside its level, which is {} x {}.", square.x, square.y,
                              floor_.tiles.width(), floor_.tiles.height()),
                  value.source);
            return std::nullopt;
        }
        return square;
    }

    void read_edge(const Entry& entry) {
        const auto named = edge_named(entry.key);
        if (!named) {
            fault(fmt::format(R"(The edge {} is not named like "4,2:north".)", document::quoted(entry.key)),
                  entry.key_source);
            return;
        }
        Fields edge(entry.value, "an edge", faults_);
        edge.require("kind");
        const auto kind = edge.choice("kind", {"wall", "open", "door"}).value_or(0);
        const bool is_door = kind == 2;
        const auto [square, side] = *named;

        // osrlib looks an edge up by one exact key, so it never sees the border's or any other spelling.
        const bool is_read = (side == Direction::north || side == Direction::west) && openings_.contains(square) &&
                             openings_.contains(step(square, side)) &&
                             entry.key == fmt::format("{},{}:{}", square.x, square.y, name_of(side));
        if (kind == 0 || !is_read) {
            return;
        }
        openings_[square] |= rules::side_bit(side);
        open(square);
        open(step(square, side));
        if (is_door && edge.require("door")) {
            const Value& door = edge.table("door");
            model::Thing thing = thing_from("osrlib_door", door, {"locked", "stuck", "starts_open", "requires"});
            if (Fields(door, "a door", faults_).choice("kind", {"normal", "secret"}) == 1) {
                thing.fields.set("secret", true);
            }
            thing.side = side;
            lay(std::move(thing), square);
        }
    }

    void read_area(const Value& area) {
        Fields fields(area, "an area", faults_);
        fields.require("id");
        fields.require("cells");
        model::RoomContent room{.id = fields.text("id").value_or(""), .source = area.source};
        room.name = fields.text("name").value_or("");
        room.description = fields.text("description").value_or("");
        if (!area_ids_.insert(room.id).second) {
            fields.invalid("id", fmt::format("Two areas of one level have the id {}.", document::quoted(room.id)));
        }

        std::vector<Square> squares;
        for (const Value& listed : fields.list("cells")) {
            if (const auto square = cell(listed); square && owned_[*square] == 0) {
                owned_[*square] = 1;
                open(*square);
                squares.push_back(*square);
            }
        }
        std::sort(squares.begin(), squares.end());
        room.rects = rects_covering(squares);

        for (const Value& feature : fields.list("features")) {
            read_feature(feature, &room);
        }
        if (squares.empty()) {
            return; // earlier areas own all of its cells, so no party is ever in it
        }
        model::Thing contents = thing_from("osrlib_contents", area, {"encounter", "trap", "treasure"});
        if (!contents.fields.empty()) {
            lay(std::move(contents), squares.front());
        }
        floor_.rooms.push_back(std::move(room));
    }

    void read_feature(const Value& feature, const model::RoomContent* area) {
        Fields fields(feature, "a feature", faults_);
        model::Thing thing =
            thing_from("osrlib_feature", feature,
                       {"id", "kind", "description", "item_ids", "magic_item_ids", "coins", "valuables", "trap"});
        if (area != nullptr && !fields.has("cell")) {
            if (!area->rects.empty()) {
                thing.fields.set("fills_area", true);
                lay(std::move(thing), {area->rects.front().x, area->rects.front().y});
            }
        } else if (fields.require("cell")) {
            if (const auto square = cell(fields.any("cell"))) {
                lay(std::move(thing), *square);
            }
        }
    }

    void read_transition(const Value& transition) {
        Fields fields(transition, "a transition", faults_);
        fields.require("position");
        model::Thing thing =
            thing_from("osrlib_transition", transition,
                       {"kind", "to_dungeon_id", "to_level_number", "to_position", "to_facing", "requires"});
        if (fields.has("side")) {
            thing.fields.set("through", fields.any("side"));
        }
        if (const auto square = cell(fields.any("position"))) {
            lay(std::move(thing), *square);
        }
    }

    void build_walls() {
        for (const Square square : floor_.tiles.squares()) {
            for (const Direction side : {Direction::north, Direction::west}) {
                const bool parts_two = floor_.is_open(square) && floor_.is_open(step(square, side));
                if (parts_two && (openings_[square] & rules::side_bit(side)) == 0) {
                    floor_.things.push_back({.piece = "wall", .at = square, .side = side});
                }
            }
        }
    }

    Fields fields_;
    Diagnostics& faults_;
    Grid<std::uint8_t> openings_; ///< a `side_bit` for each north or west edge that is no wall
    Grid<std::uint8_t> owned_;    ///< by an area
    std::set<std::string> area_ids_;
    model::Floor floor_;
};

} // namespace

model::Thing thing_from(std::string_view piece, const Value& source, std::initializer_list<std::string_view> keys) {
    model::Thing thing{.piece = std::string(piece), .source = source.source, .definition = source.source};
    for (const std::string_view key : keys) {
        if (!is_default(source[key])) {
            thing.fields.set(key, source[key]);
        }
    }
    return thing;
}

model::Floor read_level(const Value& level, std::span<const Square> arrivals, Diagnostics& faults) {
    return LevelReader(level, faults).read(arrivals);
}

} // namespace lintel::osrlib
