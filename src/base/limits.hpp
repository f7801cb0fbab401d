#pragma once

#include <cstddef>

/// Past one of these, input is refused at once, by the limit's name.
namespace lintel::limits {

inline constexpr std::size_t file_bytes = std::size_t{16} << 20U;
inline constexpr std::size_t command_bytes = std::size_t{1} << 20U;
inline constexpr int floors = 256;
inline constexpr int floor_side = 1024;
inline constexpr int squares = 8'000'000;
inline constexpr int things = 100'000;
inline constexpr int nesting = 64;

} // namespace lintel::limits
