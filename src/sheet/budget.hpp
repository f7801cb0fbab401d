#pragma once

#include "model/dungeon.hpp"

#include <cstdint>

namespace lintel::sheet {

/// Counts a dungeon while it is being read, so that one past a limit is refused before it takes the memory.
class Budget {
public:
    /// Each throws a `Refusal` that names the limit.
    void add_floor(std::int64_t width, std::int64_t height, SourcePosition source = {});
    /// Terrain is counted only for its data.
    void add_thing(const model::Thing& thing, bool is_terrain = false);
    /// For a table that is about to be copied.
    void add_data(const Table& table, SourcePosition source = {});

private:
    std::int64_t floors_ = 0;
    std::int64_t squares_ = 0;
    std::int64_t things_ = 0;
    std::int64_t bytes_ = 0;
};

} // namespace lintel::sheet
