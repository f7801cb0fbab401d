#pragma once

#include "base/value.hpp"
#include "generate/generate.hpp"
#include "generate/mission/measures.hpp"

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace lintel::generate {

/// What one seed gave.
struct SurveyRow {
    using Counts = std::map<std::string, int, std::less<>>;

    struct Floor {
        std::string layout;
        int rooms = 0;
        int loops = 0;
        Counts pieces; ///< by name, with `timed_door`, `needs_all_door` and `key_master`; ground counts by the square
    };

    std::string seed;
    std::string name;
    std::string verdict;
    int warnings = 0;
    std::uint64_t hash = 0; ///< of the floors and all on them
    std::vector<Floor> floors;
    std::vector<std::string> missions; ///< the ids of the mission cards
    Measures measures;

    /// The row as `lintel survey` prints it.
    Value to_value() const;
};

/// Generates and counts. It shares nothing, so threads may each call it. Throws as `attempt` does.
SurveyRow survey(const Request& request, const compile::Catalog& catalog);

/// The conditions of `survey --where`, such as "gas_trap>=2", "1:fountain" or "layout=cavern". All must hold.
class Where {
public:
    /// Throws a `Refusal` for a condition that it cannot read, or one that names nothing that a row counts.
    Where(const std::vector<std::string>& conditions, const compile::Catalog& catalog);

    /// Throws a `Refusal` if a condition names a layout or a mission card that no dungeon from this deck could have.
    void require_layouts_of(const cards::Deck& deck) const;

    bool matches(const SurveyRow& row) const;

private:
    struct Condition {
        int floor = 0; ///< 0 for the whole dungeon
        std::string subject;
        std::int64_t least = 0;
        std::int64_t most = 0;
        bool negated = false;
        std::string card; ///< for "layout=NAME", which counts the floors that have it, and "mission=NAME"

        std::int64_t count_in(const SurveyRow& row) const;
        int count_on(const SurveyRow::Floor& counted) const;
    };

    static Condition read(const std::string& typed, const compile::Catalog& catalog);

    std::vector<Condition> conditions_;
};

/// Rates over all the rows of a survey.
class Summary {
public:
    void add(const SurveyRow& row, bool matched = true);
    /// Whether every row was proven, with no warnings.
    bool all_sound() const { return sound_ == dungeons_; }
    /// A small table, for standard error.
    std::string text() const;

private:
    struct Tally {
        std::int64_t floors = 0;
        std::int64_t count = 0;
    };

    std::int64_t dungeons_ = 0;
    std::int64_t sound_ = 0;
    std::int64_t matched_ = 0;
    std::int64_t floors_ = 0;
    std::int64_t rooms_ = 0;
    std::int64_t loops_ = 0;
    std::string order_of_play() const;

    std::map<std::string_view, std::int64_t> measures_;
    std::map<int, std::int64_t> tool_obstacles_; ///< how many dungeons have so many
    std::map<std::string, Tally> pieces_;
    std::map<std::string, std::int64_t> layouts_;
};

} // namespace lintel::generate
