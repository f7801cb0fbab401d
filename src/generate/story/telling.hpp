#pragma once

#include "compile/overview.hpp"
#include "generate/request.hpp"
#include "generate/story/lines.hpp"

#include <map>
#include <vector>

namespace lintel::generate {

/// What the steps of writing a story share.
struct Telling {
    struct Room {
        Place at;         ///< its first square
        int content = -1; ///< an index into its floor's `rooms`
        std::vector<const compile::Placed*> things;
        Subject subject;

        bool has(std::string_view word) const { return subject.words.has(word); }
    };

    Telling(model::Dungeon& written, const Request& request, const compile::Catalog& catalog);

    /// Null for a passage or a doorway.
    const Room* room_at(Place place) const;
    const std::string& name_of(const Room& room) const { return dungeon.floor(room.at.floor).rooms[room.content].name; }
    /// The dungeon's own copy of a thing that stands on a floor.
    model::Thing& edit(const compile::Placed& placed) {
        return dungeon.floor(placed.origin.floor).things[placed.origin.thing];
    }
    /// The monster, boss or tool card that a kind of monster comes from, or null.
    const cards::Card* card_of(std::string_view kind) const;
    /// Whether a kind is the form that leads a group of its card's monsters.
    bool is_leader(std::string_view kind) const;
    std::string name_of_kind(std::string_view kind) const;

    model::Dungeon& dungeon;
    const cards::Deck& deck;
    /// Of a copy of the dungeon as it was found, since writing to a thing would move what an overview points to.
    const model::Dungeon found;
    const compile::Overview overview;
    const cards::ThemeCard* theme = nullptr;
    const cards::StoryCard* story = nullptr;
    const compile::Placed* boss = nullptr;
    std::vector<std::vector<Room>> rooms; ///< by floor and by the overview's numbers, each from 0
    /// Of the kinds of monster that stand in the dungeon. It is null for one that no card has.
    std::map<std::string_view, const cards::Card*> cards_by_kind;
    Lines lines;
};

/// Numbers, names and describes every room.
void write_rooms(Telling& telling);
/// Names keys, levers and the prize, and describes secret doors, chests and what monsters are doing.
void write_things(Telling& telling);
/// Writes the description, the hook, the rumours and the wandering monsters. It comes last, to speak of the rest.
void write_tables(Telling& telling);

} // namespace lintel::generate
