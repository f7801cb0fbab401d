#pragma once

#include "base/value.hpp"

#include <span>
#include <string_view>

namespace lintel::cards {

/// A chance in thousandths. A deck writes it as a number from 0 to 1.
struct Rate {
    int thousandths = 0;

    friend bool operator==(Rate, Rate) = default;
};

/// What a deck's `[settings]` and `--set` may change. Each has a line in settings.cpp.
struct Settings {
    int puzzles = 10;      ///< the most in one dungeon
    int monster_kinds = 6; ///< picked for a whole dungeon
    Rate monsters{450};    ///< of plain rooms
    Rate drops{500};       ///< of monsters

    // The stocking steps: of floors, unless it says otherwise.
    Rate hazard_cave{250};
    Rate water{400};
    Rate rubble{300};
    Rate rest_station{700};
    Rate lift{1000}; ///< of deep dungeons
    Rate timed_door{200};
    Rate needs_all_door{200};
    int spikes = 3;       ///< a floor's trap budget
    Rate key_master{250}; ///< of keys
    Rate bolt_gun{250};   ///< of corridor traps
    Rate gas_trap{300};

    /// Throws a `Refusal` for an unknown key or a value out of its range.
    void set(std::string_view key, const Value& value, SourcePosition key_source = {});
    /// The same, from "KEY=VALUE".
    void set(std::string_view assignment);
    /// Those that differ from their defaults, for a sheet to record.
    Table changed() const;

    friend bool operator==(const Settings&, const Settings&) = default;
};

} // namespace lintel::cards
