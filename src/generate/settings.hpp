#pragma once

#include "base/random.hpp"
#include "base/value.hpp"
#include "generate/request.hpp"

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace lintel::generate {

/// A chance in thousandths. People write it as a number from 0 to 1.
struct Rate {
    int thousandths = 0;

    bool roll(Random& random) const { return random.chance(thousandths, 1000); }

    friend bool operator==(Rate, Rate) = default;
};

/// What a deck's `[settings]` and `--set` may change. Each has its range and summary in `declared_settings`.
struct Settings {
    // Layout.
    int rooms = 0;
    std::string cell; ///< as "11x7"; see `cell_size`
    int door_width = 1;
    Rate loops{800};
    Rate shortcuts{700};
    Rate secret_doors{250};
    Rate doors{700};

    // The mission.
    std::string beats; ///< with commas between them; see `beats_in`
    int rooms_per_lock = 4;
    int keys = 4;
    int small_keys = 4;
    int levers = 3;
    int words = 1;
    Rate far_keys{250};

    // Furnishing.
    int puzzles = 10;
    Rate room_cards{600};
    bool cards_only = false;
    int monster_kinds = 6;
    Rate monsters{450};
    Rate drops{500};
    int god_minds_killing = 0;
    int god_minds_theft = 0;

    // Stocking.
    Rate hazard_cave{250};
    Rate water{400};
    Rate rubble{300};
    Rate rest_station{700};
    Rate lift{350};
    Rate timed_door{200};
    Rate needs_all_door{200};
    int spikes = 3;
    Rate key_master{250};
    Rate bolt_gun{250};
    Rate gas_trap{300};

    std::optional<Size> cell_size() const { return cell.empty() ? std::nullopt : std::optional(size_from(cell)); }

    /// A number may come as text. Throws a `Refusal` that names an unknown key, or a value out of its range.
    void set(std::string_view key, const Value& value, SourcePosition key_source = {});
    void set(const Table& table);
    /// Those that differ from `base`, for a sheet to record.
    Table changes_from(const Settings& base) const;
};

struct Setting {
    std::string_view name;
    std::string_view summary;
    Rate Settings::* rate = nullptr; ///< either a rate,
    int Settings::* count = nullptr; ///< or a whole number from `least` to `most`
    int least = 0;
    int most = 1;
    bool Settings::* flag = nullptr;        ///< or true or false,
    std::string Settings::* text = nullptr; ///< or text, which is empty by default
    /// Gives the text for a value. Throws a `Refusal` for a bad one.
    std::string (*read_text)(const Value& value) = nullptr;

    /// Pass `Settings{}` for the default.
    Value value_in(const Settings& settings) const;
};

std::span<const Setting> declared_settings();

} // namespace lintel::generate
