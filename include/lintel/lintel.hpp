#pragma once

#include <cstdint>
#include <lintel/lintel.h>
#include <lintel/options.hpp>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

/// Lintel's C++ API: dungeons that cannot strand the player. It needs C++17. All text is UTF-8.
///
///     const lintel::Dungeon dungeon = lintel::Dungeon::open("crypt.toml");
///     const lintel::Report report = dungeon.check();
///     if (report.verdict != lintel::Verdict::proven) {
///         std::cerr << report.text;
///     }
namespace lintel {

/// A square. Floors count from 1; `x` counts right and `y` down, from 0.
struct Location {
    int floor = 1;
    int x = 0;
    int y = 0;
};

/// A fault, or a remark.
struct Finding {
    enum class Severity { error, warning, note };

    std::string code; ///< stable, such as "door.no_frame"
    Severity severity = Severity::error;
    std::string message;
    std::string advice; ///< what to change; may be empty
    std::optional<Location> at;
    std::string file; ///< empty, unless it is about another file, such as a card of the deck
    int line = 0;     ///< from 1; 0 if it has none
    int column = 0;
};

/// Thrown when a call cannot be done.
class LINTEL_API Error : public std::runtime_error {
public:
    Error(const std::string& message, std::vector<Finding> diagnostics);

    const std::vector<Finding>& diagnostics() const { return diagnostics_; }

private:
    std::vector<Finding> diagnostics_;
};

enum class Verdict {
    proven,        ///< a goal can be reached from every state that can be reached
    softlock,      ///< it can be finished, but some play strands the player
    unfinishable,  ///< no play reaches a goal
    undecided,     ///< the budget ran out
    invalid,       ///< a rule is broken, so no proof was tried
    sequence_break ///< it would be proven, but some play breaks an `[[expect]]`
};

struct Step {
    std::string text;
    std::optional<Location> at;
    std::string room; ///< in a mission graph, in place of `at`
};

struct Report {
    Verdict verdict = Verdict::invalid;
    std::vector<Finding> diagnostics;
    std::vector<Step> walkthrough;
    std::vector<Step> counterexample; ///< its last step loses the game
    std::vector<std::string> assumes;
    std::int64_t states = 0;
    std::string text; ///< all of that for people, as `lintel check` prints it
};

struct File {
    std::string name;
    std::string bytes;
};

struct Export {
    std::vector<File> files;          ///< the main one first
    std::vector<Finding> diagnostics; ///< what the format could not hold
};

/// A dungeon never changes, so copies are cheap and threads may share one.
class LINTEL_API Dungeon {
public:
    /// Reads any format, which is told from the content. A dungeon that breaks rules is read, and `check` says so.
    static Dungeon read(std::string_view bytes, const ReadOptions& options = {});
    /// The same from a file, with the tilesets and levels that it names.
    static Dungeon open(const std::string& path, const ReadOptions& options = {});
    /// Deals a proven dungeon.
    static Dungeon generate(const GenerateOptions& options = {});

    /// The seed that `generate` used. Empty for a dungeon that was read.
    const std::string& seed() const;
    /// Of the cards that `generate` could not use.
    std::vector<Finding> warnings() const;

    Report check(const CheckOptions& options = {}) const;
    /// `format` is one of those of `lintel export --to`, such as "sheet", "json" or "svg".
    Export export_as(std::string_view format, const ExportOptions& options = {}) const;

private:
    friend class Game;
    struct Content;

    explicit Dungeon(std::shared_ptr<const Content> content);

    std::shared_ptr<const Content> content_;
};

/// One play of a dungeon, for one thread at a time. Separate games share nothing.
class LINTEL_API Game {
public:
    /// Any dungeon that breaks no rule can be played, whatever its verdict.
    explicit Game(const Dungeon& dungeon, const GameOptions& options = {});
    static Game load(std::string_view save);

    Game(Game&& other) noexcept;
    Game& operator=(Game&& other) noexcept;
    ~Game();

    /// Takes a command and gives its result, both in JSON as with `lintel run`. A bad command is answered, not thrown.
    std::string send(std::string_view command);
    /// All that `load` needs, the dungeon included.
    std::string save() const;

private:
    struct Content;

    explicit Game(std::unique_ptr<Content> content);

    std::unique_ptr<Content> content_;
};

} // namespace lintel
