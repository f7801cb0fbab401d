#pragma once

#include "base/value.hpp"

#include <cstdint>
#include <string_view>
#include <vector>

namespace lintel::formats::tiled {

inline constexpr std::string_view what_it_is = "a Tiled map";

/// A tile's number without the flags that mirror and turn it.
constexpr std::uint32_t unflagged(std::int64_t gid) {
    return static_cast<std::uint32_t>(gid) & 0x0FFFFFFFU;
}

/// Exactly `count` tile numbers, with their flags, from the data of a layer or of one of its chunks.
std::vector<std::uint32_t> decode_cells(const Value& data, const Value& layer, std::size_t count);

} // namespace lintel::formats::tiled
