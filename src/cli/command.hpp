#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lintel::cli {

/// The program's exit status. With several files, the highest counts.
enum class Status {
    done = 0,
    at_fault = 1,   ///< the dungeon or the deck
    wrong_call = 2, ///< or a file cannot be read or written
    undecided = 3
};

/// An option or an operand. The declaration drives parsing, `--help`, the man page and the shell completions.
struct Option {
    std::string_view name; ///< "--seed", or "FILE" for an operand
    std::string_view
        value; ///< what follows an option, such as "N"; empty for a flag. A FILE or a PATH completes as one
    std::string_view help;
    char letter = 0; ///< the short form, if it has one
    bool required = false;
    bool repeats = false;
    std::vector<std::string_view> suggestions; ///< for completion only: the command checks the value

    bool is_operand() const { return !name.starts_with("-"); }
};

/// What the user typed, under each option's `name`.
class Arguments {
public:
    void add(std::string_view name, std::vector<std::string> values);

    bool has(std::string_view name) const { return values_.contains(name); }
    std::optional<std::string> text(std::string_view name) const;
    std::vector<std::string> texts(std::string_view name) const;
    /// Throws a `Refusal` unless it is a whole number in the range.
    std::optional<std::int64_t> integer(std::string_view name, std::int64_t least, std::int64_t most) const;

private:
    std::map<std::string, std::vector<std::string>, std::less<>> values_;
};

struct Command {
    std::string_view name;
    std::string_view summary;
    std::vector<Option> options;
    /// May throw a `Refusal`, which is printed and decides the exit status. Null where there are `subcommands`.
    Status (*run)(const Arguments& arguments) = nullptr;
    std::vector<Command> subcommands;
};

/// The root, whose subcommands are the commands. A new one is a file of its own and a line in commands.cpp.
Command program();

/// Parses the command line and runs what it names.
Status dispatch(int count, const char* const* words);

/// Decimal digits, with a minus sign or without, and nothing else.
std::optional<std::int64_t> whole_number(std::string_view text);

[[noreturn]] void refuse_call(std::string message, std::string advice = {});

} // namespace lintel::cli
