#pragma once

#include "run/wire/wire.hpp"

#include <map>

namespace lintel::run {

/// A command that has been parsed.
struct Command {
    const CommandType* type = nullptr;
    Table fields; ///< in the declared order, without those that are null
    std::string source;

    /// As it is logged: on one line, and without the fields that say nothing new.
    std::string to_json() const;
};

/// All the commands and events of a game: the built-in ones, and those of the extensions.
class Vocabulary {
public:
    explicit Vocabulary(std::vector<Extension> extensions);
    Vocabulary(const Vocabulary&) = delete;
    Vocabulary& operator=(const Vocabulary&) = delete;

    const std::vector<Extension>& extensions() const { return extensions_; }
    const std::map<std::string_view, const CommandType*>& commands() const { return commands_; }
    const std::map<std::string_view, const EventType*>& events() const { return events_; }

    /// Coerces fields where that is safe, such as "3" to 3, and ignores those that it does not know. Throws a
    /// `Refusal`.
    Command parse(const Value& command) const;

private:
    std::vector<Extension> extensions_;
    std::map<std::string_view, const CommandType*> commands_;
    std::map<std::string_view, const EventType*> events_;
};

} // namespace lintel::run
