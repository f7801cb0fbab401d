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
inline constexpr std::size_t condition_bytes = 4096; ///< and an effect's
inline constexpr int condition_nesting = 32;
inline constexpr int count = 9999;           ///< of the `[state]`, and the values of one of its lists
inline constexpr int crate_squares = 10'000; ///< that crates can be pushed to

} // namespace lintel::limits
