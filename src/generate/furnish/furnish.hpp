#pragma once

#include "generate/furnish/cast.hpp"
#include "generate/furnish/fitting.hpp"
#include "generate/plan.hpp"

#include <map>
#include <optional>
#include <string>

namespace lintel::generate {

/// Step 4: all that the deck's theme, puzzle, room, monster, boss, tool and player cards give one dungeon.
/// The pipeline calls these in the order they stand. For the user's floors it skips `tool`, `furnish` and `populate`.
class Furnisher {
public:
    /// Picks the theme, the boss, the tool and the monsters. `first` is the first floor's layout card, or null.
    /// Throws a `Refusal` for an unknown theme, or a deck that lacks what the settings need.
    Furnisher(const Plan& plan, const cards::LayoutCard* first);

    /// The tool for the mission, if the deck has one that the party lacks. A small dungeon may have no room for it.
    const cards::ToolCard* tool() const { return tool_; }

    /// The id of the theme; empty for none.
    const std::string& theme() const { return theme_->id; }

    /// A monster for an arena. Adds its kind to the dungeon.
    model::Thing champion(Plan& plan) const;

    /// After locking and before digging: lays cards in rooms, with `fit` and `claim`. Throws a `Misfit` if a required
    /// card has no place, or with `cards_only` a room has no card.
    void furnish(Plan& plan);
    /// For each of the user's cards that `furnish` found no room to fit.
    const Diagnostics& warnings() const { return warnings_; }

    /// After digging: fills the rooms that no card claimed with monsters, a mid-boss and a boss.
    /// It rewards each plain dead end, for which `focus` is free.
    void populate(Plan& plan);

    /// For stocking, which sets their squares. They draw only from the stream that they are given.
    model::Thing treasure(Random& random) const;
    /// A monster that may be given a key, if the dungeon has such a kind.
    std::optional<model::Thing> key_master(Random& random) const;
    /// The theme's liquid: "water", "acid" or "magma".
    std::string liquid() const;

    /// After stocking: adds the definitions that the dungeon's things name and it lacks.
    void define(Plan& plan) const;

private:
    /// A room of the plan.
    struct Site {
        FloorPlan& floor;
        RoomId id;

        Room& room() const { return floor.rooms[id]; }
    };

    // In rooms.cpp.
    void post_mid_boss(Plan& plan);
    void lay_boss(Plan& plan, Site site);
    void lay_tagged(Plan& plan, FloorPlan& floor);
    void lay_required(Plan& plan, const cards::RoomCard& card, Random& random);
    void lay_puzzles(Plan& plan);
    void lay_rooms(Plan& plan, FloorPlan& floor);
    void lay(Plan& plan, Site site, const Fitted& fitted, Random& random);
    void fill_spots(Plan& plan, Site site, const Fitted& fitted, Random& random) const;
    void warn_if_unfit(Plan& plan, const cards::RoomCard& card);
    /// Whether a card may be laid once more, and in this room.
    bool suits(const cards::RoomCard& card, const Plan& plan, Site site) const;
    int times_laid(const cards::RoomCard& card) const;

    // In populate.cpp.
    void populate_room(Plan& plan, Site site, Random& random) const;
    void haunt_some_room(Plan& plan, FloorPlan& floor, Random& random) const;
    const cards::Creature::Form* set_of(const cards::BossCard& card) const;
    model::Thing boss() const;
    Cast::Call call_for(const Plan& plan, Site site) const;

    const cards::Deck* deck_;
    const cards::ThemeCard* theme_ = nullptr;
    const cards::ToolCard* tool_ = nullptr;
    const cards::BossCard* boss_ = nullptr;
    Cast cast_;
    std::map<const cards::RoomCard*, int> laid_; ///< how often; only looked up, so its order has no say
    int puzzles_ = 0;
    bool deals_tool_ = false; ///< the mission has it
    Diagnostics warnings_;
};

/// Whether a room would be a wasted walk without some treasure.
bool is_bare_dead_end(const Room& room);
/// Whether common monsters may stand in it. The party arrives in peace, and meets a mid-boss alone.
bool is_haunted(const Room& room);

} // namespace lintel::generate
