#pragma once

#include "base/value.hpp"
#include "scene/scene.hpp"

#include <cstdint>
#include <string>
#include <string_view>

namespace lintel::compile {

/// A tabletop system of rules, for a party of some level and size. It words the figures of the referee's notes.
/// One that is made from nothing gives the runtime's own figures. docs/systems.md describes a system's file.
class Ruleset {
public:
    static constexpr int usual_party = 4;

    Ruleset() = default;
    /// `system` is the content of a file that has been checked, and has a row for the level.
    Ruleset(Value system, int level, int party);

    bool is_given() const { return system_.is_table(); }
    const Value& system() const { return system_; }
    /// How many monsters one of a group stands for, in hundredths.
    int headcount() const { return 100 * party_ / usual_party; }
    /// "B/X, for 4 characters of level 2"
    std::string title() const;
    scene::Measure measure() const;

    /// Harm or healing: "6", or "1d6".
    std::string dice(std::int64_t amount) const;
    /// "15 s", or "2 rounds".
    std::string time(std::int64_t seconds) const;
    /// The time that a walk must be allowed: `seconds`, or the rounds that a party takes to hurry so far.
    std::string time_to_walk(std::int64_t millimetres, std::int64_t seconds) const;
    /// "1,200 gp"
    std::string coins(std::int64_t amount) const;
    /// The gold that so many rooms should hold, or 0.
    std::int64_t treasure_for(int rooms) const;

    /// The system's words on a topic, or else the piece's `own`. Blanks are filled from `figures` and from the level's
    /// row. Throws a `Refusal` for a blank that neither has.
    std::string say(std::string_view topic, std::string_view own, const Table& figures = {}) const;

    /// The figures that the system's tables give a `monster_kind` or an `item`, and over them those that its field
    /// `rules` gives for this system. `fields` has its fallbacks filled in.
    Table monster_figures(const Table& fields, bool fights_alone) const;
    Table item_figures(const Table& fields, Table figures) const;

private:
    Table with_tables(Table figures, const Value& tables, const Table& fields) const;
    std::string with_figures(std::string_view text, const Table& figures) const;

    Value system_;
    Table level_row_;
    int level_ = 1;
    int party_ = usual_party;
};

} // namespace lintel::compile
