#pragma once

#include "kit/read.hpp"

#include <lintel/options.hpp>
#include <string>
#include <string_view>

namespace lintel::kit {

/// What a library's dungeon handle holds, in C++ and in C.
struct Opened {
    Reading reading;
    std::string name = "dungeon"; ///< what a report calls it
    std::string seed;             ///< if it was generated
    Diagnostics warnings;         ///< likewise: of cards that could not be used

    static Opened from_bytes(std::string_view bytes, const ReadOptions& options);
    static Opened from_file(const std::string& path, const ReadOptions& options);
    static Opened generated(const GenerateOptions& options);
};

} // namespace lintel::kit
