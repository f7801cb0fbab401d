#pragma once

#include "kit/progress.hpp"
#include "kit/read.hpp"

#include <lintel/options.hpp>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

namespace lintel::kit {

/// What a library's dungeon handle holds, in C++ and in C.
struct Opened {
    Reading reading;
    std::string name = "dungeon"; ///< what a report calls it
    std::string seed;             ///< if it was generated
    Diagnostics warnings;         ///< likewise: of cards that could not be used

    /// The checker of the last progress, which is kept for the next.
    struct Memo {
        std::mutex mutex;
        std::vector<std::string> have;
        std::optional<ProgressChecker> checker;
    };
    std::shared_ptr<Memo> memo = std::make_shared<Memo>();

    /// From `progress` as it was written, or else from that of the options, or else the whole level.
    Checked check(const CheckOptions& options, const Value& progress = {}) const;

    static Opened from_bytes(std::string_view bytes, const ReadOptions& options);
    static Opened from_file(const std::string& path, const ReadOptions& options);
    static Opened generated(const GenerateOptions& options);
};

} // namespace lintel::kit
