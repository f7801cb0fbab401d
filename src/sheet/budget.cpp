#include "sheet/budget.hpp"

#include "base/limits.hpp"

#include <fmt/format.h>

namespace lintel::sheet {
namespace {

/// One legend entry is copied to each square that has its glyph, so a small file could ask for any amount of memory.
constexpr std::int64_t most_thing_bytes = std::int64_t{256} << 20U;

std::int64_t rough_bytes(const Value& value);

std::int64_t rough_bytes(const Table& table) {
    std::int64_t bytes = 0;
    for (const Entry& entry : table) {
        bytes += std::ssize(entry.key) + rough_bytes(entry.value);
    }
    return bytes;
}

std::int64_t rough_bytes(const Value& value) {
    constexpr std::int64_t overhead = 64;
    std::int64_t bytes = overhead + std::ssize(value.text()) + rough_bytes(value.table());
    for (const Value& item : value.list()) {
        bytes += rough_bytes(item);
    }
    return bytes;
}

void require_at_most(std::int64_t count, std::int64_t limit, std::string_view what, SourcePosition source) {
    if (count > limit) {
        throw Refusal(fmt::format("limit.{}", what),
                      fmt::format("The dungeon is over the limit of {} {}.", limit, what), source);
    }
}

} // namespace

void Budget::add_floor(std::int64_t width, std::int64_t height, SourcePosition source) {
    model::require_floor_within_limits(width, height, source);
    require_at_most(++floors_, limits::floors, "floors", source);
    require_at_most(squares_ += width * height, limits::squares, "squares", source);
}

void Budget::add_thing(const model::Thing& thing, bool is_terrain) {
    require_at_most(things_ += is_terrain ? 0 : 1, limits::things, "things", thing.source);
    bytes_ += std::ssize(thing.piece);
    add_data(thing.fields, thing.source);
    add_data(thing.props, thing.source);
}

void Budget::add_data(const Table& table, SourcePosition source) {
    bytes_ += rough_bytes(table);
    if (bytes_ > most_thing_bytes) {
        throw Refusal(
            "limit.thing_data",
            fmt::format("The fields of all the things are over the limit of {} MiB.", most_thing_bytes >> 20U), source);
    }
}

} // namespace lintel::sheet
