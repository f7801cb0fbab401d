#pragma once

#include "compile/overview.hpp"
#include "compile/ruleset.hpp"
#include "scene/scene.hpp"

#include <array>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

namespace lintel::compile {

/// What a piece gives a thing its look with. The dungeon may have faults, so any field may be missing or of the wrong
/// kind. A look's symbol and glyph may be left out: they are then the piece's.
class Staging : public Pass {
public:
    scene::Scene& scene() { return scene_; }
    const Ruleset& ruleset() const { return ruleset_; }
    /// The dungeon's primitives, or null.
    const rules::Rules* lowered() const { return lowered_; }
    /// Adds a table to the notes, unless it has no rows.
    void add(scene::Section section);
    /// The room of the current thing, or null.
    scene::Room* own_room();

    /// What ties a part, or a kind of small key, to the doors that need it.
    scene::Badge badge(std::string_view part_id);
    scene::Badge small_key_badge(std::string_view kind);
    /// That of a name in the `[state]`, or of a pressure plate.
    scene::Badge named_badge(std::string_view name);
    /// One that is the current thing's alone.
    scene::Badge own_badge(char letter);

    // These speak from where the current thing is.

    /// "in room 3", "by room 2.7"
    std::string where(Place place) const;
    /// "room 3, room 5 and elsewhere". The things are in the overview's order.
    std::string places_of(std::span<const Placed* const> things) const;
    /// "the key A (room 3)", "the brass wheel (L1, room 2.7)"
    std::string label_of(std::string_view part_id);
    /// "until the lever L1 (room 3) is thrown", "without the key A (room 3)"
    std::string until(std::string_view part_id);
    /// What it takes to get a part: "the puzzle in room 3".
    std::string way_to(std::string_view part_id);
    /// The doors that name a part: "the north door of room 5".
    std::string doors_of(std::string_view part_id) const;
    /// Where the small keys of a kind lie.
    std::string small_keys(std::string_view kind);
    /// "heat immunity (fountain, room 7) or flight"
    std::string powers(std::span<const std::string_view> names);
    /// The things whose conditions have a name: "the gate in room 3".
    std::string askers_of(std::string_view name) const;

    struct Statement {
        std::string words; ///< "the water is low and the party has the key A (room 3)"
        bool holds_at_first = false;
    };
    Statement statement_of(const Value& text);
    /// "1 bomb and 20 coins"
    std::string price_of(const Value& costs) const;

    /// The whole look of the current thing, or of one that belongs to it.
    scene::Look look_of(const model::Thing& thing, const Piece* piece);
    /// Adds to a look the badge of the thing's `id`, and says in its note what the thing `needs` and `carries`.
    scene::Look with_parts(const model::Thing& thing, scene::Look look);

    static scene::Scene run(const Overview& overview, const Ruleset& ruleset, const rules::Rules* lowered);

private:
    using Badges = std::map<std::string, scene::Badge, std::less<>>;

    using Holders = std::map<std::string_view, std::vector<const Placed*>>;

    Staging(const Overview& overview, const Ruleset& ruleset, const rules::Rules* lowered);

    void note_source(const model::Thing& thing, const Piece* piece, const Placed& holder);
    void add_captions();
    std::string name_of(const model::Thing& thing, const Piece* piece) const;
    std::string caption_of(std::string_view part_id, std::string_view place);
    bool shares_room_with(const Placed& other) const;

    void add_floor(int number);
    bool needs_badge(std::string_view part_id) const;
    scene::Badge badge_for(Badges& badges, std::string_view key, char letter, bool numbered);

    /// "thrown", or nothing for a part that is only had or used.
    static std::string_view deed_of(const Part& part);
    void note_terms(const Placed& placed);
    void add_terms(const model::Thing& thing, const Piece& piece, scene::Look& look);
    void add_terms(const model::RoomContent& content, scene::Room& room);
    void add_badges_of_terms(const model::Thing& thing, bool is_barrier, scene::Look& look);
    std::string words_for(const Pool<rules::Variable>& named, const rules::Condition& condition);
    std::string words_for_fact(const rules::Variable& fact, bool holds);
    std::string things_in(const Holders& holders, std::string_view name, int from_floor) const;
    scene::Section state_section();
    void add_terms_of_rooms();

    const Ruleset& ruleset_;
    const rules::Rules* lowered_;
    scene::Scene scene_;
    Placed within_room_; ///< stands in for the current thing while a room's own rules are worded
    Holders sources_;    ///< by the power that they grant
    Holders small_keys_; ///< by their kind
    Holders askers_;     ///< by each name in their conditions
    Holders changers_;   ///< by each name in their costs and effects
    Badges part_badges_;
    Badges other_badges_;
    Badges small_key_badges_;
    std::unordered_set<std::string_view> needed_from_afar_;      ///< parts that a thing in another room `needs`
    std::unordered_map<std::string_view, const Placed*> warded_; ///< for a part: a creature that `needs` it
    std::map<std::string, std::string_view> claims_;             ///< the labels that go with a part's name, and its id
    std::array<int, 26> numbers_{};                              ///< the last that was given with each letter
};

} // namespace lintel::compile
