#pragma once

#include "run/wire/vocabulary.hpp"

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace lintel::run {

/// The accepted commands, kept as the text that a save holds. A player gives the same few commands over and over,
/// so an entry is either a command or the number n, which repeats the nth command to be written out, from 0.
class Log {
public:
    /// Only this many commands get a number.
    static constexpr int most_numbered = 4096;

    /// A command as the log holds it. Whoever repeats a command keeps this, and so prints and hashes it only once.
    struct Line {
        explicit Line(const Command& command);

        std::string json;
        std::uint64_t hash = 0;

        bool operator<(const Line& other) const { return hash != other.hash ? hash < other.hash : json < other.json; }
    };

    void add(const Line& line);
    /// Adds an entry of a save. Throws a `Refusal` if it is neither a command nor the number of one.
    void add_entry(const Value& entry, const Vocabulary& vocabulary);

    std::int64_t size() const { return size_; }
    /// Of the commands in order, however they are written.
    std::uint64_t hash() const { return hash_; }
    std::size_t json_bytes() const;
    /// As a JSON list.
    void append_json(std::string& out) const;
    void for_each(const std::function<void(const Value& command)>& take) const;

private:
    std::vector<std::string> pages_; ///< so that growing never copies it all
    std::map<Line, int> numbers_;
    std::vector<const Line*> numbered_;
    std::int64_t size_ = 0;
    std::uint64_t hash_ = 0;
};

} // namespace lintel::run
