#include "formats/exchange.hpp"

#include "base/limits.hpp"
#include "base/words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace lintel::formats {
namespace {

Value without_nulls(const Value& value, bool& changed) {
    if (value.is_list()) {
        List items;
        for (const Value& item : value.list()) {
            changed = changed || item.is_null();
            if (!item.is_null()) {
                items.push_back(without_nulls(item, changed));
            }
        }
        return items;
    }
    if (!value.is_table()) {
        return value;
    }
    std::map<std::string_view, const Entry*> last;
    for (const Entry& entry : value.table()) {
        last[entry.key] = &entry;
    }
    Table table;
    for (const Entry& entry : value.table()) {
        if (entry.value.is_null() || last[entry.key] != &entry) {
            changed = true;
        } else {
            table.append(entry.key, without_nulls(entry.value, changed));
        }
    }
    return table;
}

bool is_beyond_json(const Value& value);

bool holds_beyond_json(const Table& table) {
    return std::ranges::any_of(table, is_beyond_json, &Entry::value);
}

bool is_beyond_json(const Value& value) {
    return value.kind() == Value::Kind::timestamp || !std::isfinite(value.number()) ||
           std::ranges::any_of(value.list(), is_beyond_json) || holds_beyond_json(value.table());
}

} // namespace

void note_assumed(Diagnostics& diagnostics, std::string message, std::optional<Place> place) {
    diagnostics.push_back(
        {.code = "import.assumed", .severity = Severity::note, .message = std::move(message), .place = place});
}

void note_skipped(Diagnostics& diagnostics, std::string message) {
    diagnostics.push_back({.code = "import.skipped", .severity = Severity::note, .message = std::move(message)});
}

void warn_unclear(Diagnostics& diagnostics, std::string message, std::string advice, std::optional<Place> place) {
    diagnostics.push_back({"import.unclear", Severity::warning, std::move(message), std::move(advice), place});
}

void warn_lost(Diagnostics& diagnostics, std::string message, std::optional<Place> place) {
    diagnostics.push_back(
        {.code = "export.lost", .severity = Severity::warning, .message = std::move(message), .place = place});
}

void refuse_broken(std::string_view what, std::string_view cause, SourcePosition source) {
    throw Refusal("file.broken", fmt::format("This looks like {}, but {}.", what, cause), source);
}

void refuse_if_broken(std::string_view what, const Diagnostics& faults) {
    if (!faults.empty()) {
        const std::string& sentence = faults.front().message;
        refuse_broken(what, lower_case(sentence.substr(0, 1)) + sentence.substr(1, sentence.size() - 2),
                      faults.front().source);
    }
}

Value storable(const Value& value, Diagnostics& diagnostics) {
    constexpr std::string_view message = "Nulls and repeated keys are left out: a sheet cannot hold them.";
    bool changed = false;
    Value result = without_nulls(value, changed);
    if (changed && (diagnostics.empty() || diagnostics.back().message != message)) {
        note_skipped(diagnostics, std::string(message));
    }
    return result;
}

void warn_of_values_beyond_json(const model::Dungeon& dungeon, Diagnostics& losses) {
    const auto has_one = [](const model::Thing& thing) {
        return holds_beyond_json(thing.props) || holds_beyond_json(thing.fields);
    };
    const auto floor_has_one = [&](const model::Floor& floor) {
        return std::ranges::any_of(floor.things, has_one) || std::ranges::any_of(floor.terrains, has_one) ||
               std::ranges::any_of(floor.rooms, holds_beyond_json, &model::RoomContent::props);
    };
    if (holds_beyond_json(dungeon.props) || holds_beyond_json(dungeon.generated) ||
        std::ranges::any_of(dungeon.definitions, has_one) || std::ranges::any_of(dungeon.floors, floor_has_one)) {
        warn_lost(losses, "JSON has no dates, inf or nan. In props, a date is written as text and the others as null.");
    }
}

std::vector<std::vector<Rect>> rects_by_label(const Grid<int>& labels, int count) {
    std::vector<std::vector<Rect>> rects(count + 1);
    // For each column, the rectangle of the last run that started there.
    std::vector<std::size_t> started(labels.width());
    for (int y = 0; y < labels.height(); ++y) {
        for (int x = 0, end = 0; x < labels.width(); x = end) {
            const int label = labels[{x, y}];
            while (end < labels.width() && labels[{end, y}] == label) {
                ++end;
            }
            if (label == 0) {
                continue;
            }
            std::vector<Rect>& own = rects[label];
            Rect* above = started[x] < own.size() ? &own[started[x]] : nullptr;
            if (above != nullptr && above->x == x && above->width == end - x && above->y + above->height == y) {
                ++above->height;
            } else {
                started[x] = own.size();
                own.push_back({x, y, end - x, 1});
            }
        }
    }
    return rects;
}

std::vector<std::vector<Rect>> rects_by_terrain(const model::Floor& floor) {
    Grid<int> labels(floor.tiles.width(), floor.tiles.height());
    std::ranges::transform(floor.tiles.cells(), labels.cells().begin(),
                           [](model::Tile tile) { return tile.is_open() ? tile.terrain : 0; });
    return rects_by_label(labels, static_cast<int>(floor.terrains.size()));
}

void paint_over(model::Floor& floor, Rect rect, const model::Thing& terrain) {
    std::uint16_t number = 0;
    for (const Square square : squares_of(overlap(rect, floor.tiles.bounds()))) {
        if (!floor.is_open(square)) {
            continue;
        }
        if (number == 0) {
            floor.paint(square, terrain);
            number = floor.tiles[square].terrain;
        }
        floor.tiles[square].terrain = number;
    }
}

Square farthest_from(const model::Floor& floor, Square start) {
    Grid<std::uint8_t> seen(floor.tiles.width(), floor.tiles.height());
    std::vector<Square> reached{start};
    seen[start] = 1;
    for (std::size_t index = 0; index < reached.size(); ++index) {
        for (const Direction way : all_directions) {
            if (const Square next = step(reached[index], way); floor.is_open(next) && seen[next] == 0) {
                seen[next] = 1;
                reached.push_back(next);
            }
        }
    }
    for (const model::Thing& thing : floor.things) {
        seen[thing.at] = 0;
    }
    std::erase_if(reached, [&](Square square) { return seen[square] == 0; });
    return reached.empty() ? start : reached.back();
}

Rect overlap(Rect one, Rect other) {
    const int x = std::max(one.x, other.x);
    const int y = std::max(one.y, other.y);
    const int width = std::min(one.x + one.width, other.x + other.width) - x;
    const int height = std::min(one.y + one.height, other.y + other.height) - y;
    return width > 0 && height > 0 ? Rect{x, y, width, height} : Rect{};
}

Rect hull(Rect one, Rect other) {
    if (one.width <= 0 || one.height <= 0) {
        return other;
    }
    if (other.width <= 0 || other.height <= 0) {
        return one;
    }
    const int x = std::min(one.x, other.x);
    const int y = std::min(one.y, other.y);
    return {x, y, std::max(one.x + one.width, other.x + other.width) - x,
            std::max(one.y + one.height, other.y + other.height) - y};
}

void Coverage::add(Rect rect) {
    constexpr std::int64_t most = std::int64_t{limits::squares} * 8;
    squares_ += std::int64_t{rect.width} * rect.height;
    if (squares_ > most) {
        throw Refusal("limit.layers",
                      fmt::format("The layers and rectangles are over the limit of {} squares in all.", most));
    }
}

} // namespace lintel::formats
