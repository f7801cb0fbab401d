#pragma once

#include "rules/rules.hpp"
#include "run/wire/wire.hpp"

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace lintel::run {

class Log;

inline constexpr std::string_view save_kind = "lintel_save";
/// The format number of the saves that this version writes.
inline constexpr int save_format = 1;
/// A save holds a dungeon and a log of any length, so it may be larger than other files.
inline constexpr std::size_t most_save_bytes = std::size_t{512} << 20U;

struct Setup {
    rules::Rules rules;
    std::string sheet; ///< the dungeon that `rules` came from, for saves; the runtime never reads it
    std::string seed = "1";
    Beginning beginning;
};

struct Result {
    struct Error {
        std::string code;
        std::string message;
    };

    std::optional<Error> error; ///< it did not parse
    Outcome rejection;
    std::vector<Event> events; ///< good for as long as the game is
    Table replies;             ///< such as `state`

    bool accepted() const { return !error && !rejection; }
    /// As on the wire, on one line with no line end.
    std::string to_json() const;
};

/// A dungeon, a seed and the commands so far.
class Game {
public:
    /// Turns the sheet in a save back into rules, or throws a `Refusal`.
    using Compiler = std::function<rules::Rules(const std::string& sheet)>;

    explicit Game(Setup setup, std::vector<Extension> extensions = {});
    Game(Game&& other) noexcept;
    Game& operator=(Game&& other) noexcept;
    ~Game();

    /// Throws a `Refusal` for a save that is damaged or newer.
    static Game load(std::string_view save, const Compiler& compile, std::vector<Extension> extensions = {});

    Result send(const Value& command);
    /// One line of JSON.
    Result send_line(std::string_view line);

    std::string save() const;
    /// Runs the log again from the start. Throws a `Refusal`, blaming the content, unless it ends in the same state.
    void replay(const Compiler& compile) const;

    std::int64_t commands_logged() const;
    const std::string& sheet() const { return sheet_; }
    const World& world() const { return *world_; }

private:
    struct Parsed;
    class Memo;

    Result perform(const Parsed& parsed);
    Value saved_state() const;

    std::string sheet_;
    std::vector<Extension> extensions_;
    std::unique_ptr<World> world_;
    std::unique_ptr<Log> log_;
    std::unique_ptr<Memo> memo_;
};

} // namespace lintel::run
