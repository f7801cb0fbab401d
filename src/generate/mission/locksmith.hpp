#pragma once

#include "generate/mission/outline.hpp"
#include "generate/names.hpp"

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace lintel::generate {

/// Fills a mission in from its outline: gives each card's state and things names of their own, and makes each plain
/// key a key, a small key, a lever or a word, as the settings weigh them.
class Locksmith {
public:
    Locksmith(Plan& plan, const Outline& outline, const cards::ToolCard* tool, Ids& ids);

    bool has_locks() const;

    /// Adds all of the outline that lies past `since`. False, and nothing is added, if one of its keys can be of no
    /// kind that the settings allow.
    bool fill_in(Outline::Mark since, Random& random);

    /// Puts a key in an area, and gives its door; or a chest and no door, if only small keys are allowed.
    Value hide_key(int area, Random& random);
    void bar_with_tool(cards::Graph::Passage& passage) const;

private:
    enum class Kind : std::uint8_t { key, small_key, lever, word };

    /// What the names of one dealt card become.
    struct Renaming {
        std::map<std::string, std::string, std::less<>> names;
        std::map<std::string, Kind, std::less<>> kinds; ///< of its plain keys
    };

    using Weights = std::array<int, 4>; ///< for each `Kind`

    Weights kinds_for(int area, const std::string& id, Outline::Mark since) const;
    Kind draw_kind(const Weights& allowed, Random& random);
    bool is_open_between(int from, int to, Outline::Mark since) const;
    std::string id_for(Kind kind, std::string_view written);
    void name(const cards::MissionCard& card, Renaming& renaming);
    cards::Graph::Area area_for(const Outline::Area& area, const Renaming* renaming, Random& random);
    cards::Graph::Passage passage_for(const Outline::Passage& passage, const Renaming* renaming);
    static model::Thing key_of(Kind kind, const std::string& id, Random& random);
    static Table door_of(Kind kind, const std::string& id);

    Plan& plan_;
    const Outline& outline_;
    const cards::ToolCard* tool_;
    Ids& ids_;
    Weights weights_;
    std::vector<Kind> owed_; ///< kinds that were drawn for a key that could not be of them
};

} // namespace lintel::generate
