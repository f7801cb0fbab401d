#pragma once

#include <cstdint>
#include <lintel/lintel.h>
#include <lintel/options.hpp>
#include <map>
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

/// Where Tiled or LDtk shows a square or a thing.
struct EditorLocation {
    std::string level;  ///< of LDtk
    std::string layer;  ///< empty if nothing is drawn there
    std::string object; ///< Tiled's id or LDtk's iid; empty for a tile
    int x = 0;          ///< in squares, as the editor counts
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
    std::string id; ///< of the thing on its square, if that has one
    std::optional<EditorLocation> editor;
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
    std::string id;   ///< of the thing that it is about, if that has one
};

struct Report {
    Verdict verdict = Verdict::invalid;
    std::vector<Finding> diagnostics;
    std::vector<Step> walkthrough;
    std::vector<Step> counterexample; ///< its last step loses the game, or breaks an `[[expect]]`
    std::vector<std::string> assumes;
    std::int64_t states = 0;
    std::string text; ///< all of that for people, as `lintel check` prints it

    /// Whether some play is known to win. From a progress, the first step of the walkthrough is then the hint.
    bool can_be_won() const { return !walkthrough.empty(); }
};

/// A small edit after which the dungeon is proven.
struct Fix {
    struct Square {
        enum class Change { add, remove, change };

        Change change = Change::change;
        Location at;
        std::optional<EditorLocation> editor;
    };

    std::string text;  ///< what to change, in sentences
    std::string sheet; ///< the whole mended text; for another editor's file, a new sheet
    std::string diff;  ///< unified, with no file header; empty if `sheet` is a new one
    std::vector<Square> squares;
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
    /// Up to three, best first. None if it is proven already, or if none is found.
    std::vector<Fix> fix(const FixOptions& options = {}) const;
    /// `format` is one of those of `lintel export --to`, such as "sheet", "json" or "svg".
    Export export_as(std::string_view format, const ExportOptions& options = {}) const;

private:
    friend class Game;
    struct Content;

    explicit Dungeon(std::shared_ptr<const Content> content);

    std::shared_ptr<const Content> content_;
};

/// Something that has happened in a game.
struct Event {
    std::string code; ///< stable, such as "exploration.door.opened"
    std::int64_t time_ms = 0;
    std::string text; ///< for the player; may be empty
    std::string id;   ///< of the thing that it is about, if that has one
    std::optional<Location> at;
    /// Its fields that are a yes or no, a number or text, by their names in the JSON: "name", "value", "done".
    std::map<std::string, StateValue> fields;
    std::vector<std::string> items; ///< what the party has got
};

/// What came of a command. One that is not accepted changes nothing.
struct Result {
    bool accepted = false;
    std::string code; ///< why not, such as "exploration.door.locked"
    std::string text; ///< the same, for the player
    std::vector<Event> events;

    explicit operator bool() const { return accepted; }
};

struct Hint {
    enum class Status { won, winnable, lost, undecided };

    Status status = Status::undecided;
    std::string text;
    std::optional<Location> at; ///< of the next step, if it is `winnable`
    std::string id;             ///< of the thing that the step is about, if that has one
    std::vector<Location> path; ///< the squares that lead there
};

struct Door {
    std::string id;
    Location at;
    std::optional<Side> side; ///< for one on an edge
    bool passable = false;    ///< open, and out of the way
};

struct MappingDraft {
    std::string text;  ///< a mapping file
    int guesses = 0;   ///< each is marked and explained in a comment
    int questions = 0; ///< what it leaves to you
};

/// Drafts the mapping for a Tiled or LDtk project, as `lintel mapping` does.
LINTEL_API MappingDraft draft_mapping(const DraftOptions& options);

/// One play of a dungeon, for one thread at a time. Separate games share nothing.
class LINTEL_API Game {
public:
    /// Any dungeon that breaks no rule can be played, whatever its verdict.
    explicit Game(const Dungeon& dungeon, const GameOptions& options = {});
    static Game load(std::string_view save);

    Game(Game&& other) noexcept;
    Game& operator=(Game&& other) noexcept;
    ~Game();

    /// Puts the party on a square of its floor. A move to a neighbour obeys the rules of a step.
    Result move_to(int x, int y);
    /// Takes, throws or uses the thing on the party's square, or takes its stairs.
    Result use();
    /// With any key that the door needs.
    Result open_door(Side side);
    /// Settles a monster as beaten, or a puzzle as solved.
    Result complete(std::string_view id);
    /// Lets game time pass, in which doors move and timers run.
    Result advance(std::int64_t milliseconds);

    /// Those of the party's floor.
    std::vector<Door> doors();
    /// For your own saves, and for the option `progress`.
    Progress progress();
    Hint hint();

    /// Takes any command and gives its result, both in JSON as with `lintel run`. A bad command is answered, not
    /// thrown.
    std::string send(std::string_view command);
    /// All that `load` needs, the dungeon included.
    std::string save() const;

private:
    struct Content;

    explicit Game(std::unique_ptr<Content> content);

    std::unique_ptr<Content> content_;
};

} // namespace lintel
