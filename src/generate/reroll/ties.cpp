#include "generate/reroll/ties.hpp"

#include "cards/regions.hpp"
#include "compile/language.hpp"

#include <algorithm>
#include <array>

namespace lintel::generate {
namespace {

using Names = std::set<std::string>;

/// What a room can do without, unless something outside it depends on that.
constexpr TraitSet trimmings{Trait::creature,  Trait::loot,  Trait::trap,     Trait::ambient,
                             Trait::furniture, Trait::lock,  Trait::puzzle,   Trait::puzzle_part,
                             Trait::pushable,  Trait::crate, Trait::automatic};

void add_names(const Value& value, Names& names) {
    if (value.is_text()) {
        names.insert(value.text());
        for (const std::string_view name : compile::names_in(value.text())) {
            names.emplace(name);
        }
    }
    for (const Value& item : value.list()) {
        add_names(item, names);
    }
    for (const Entry& entry : value.table()) {
        constexpr auto no_mentions = std::to_array<std::string_view>(
            {"id", "name", "description", "text", "hint", "clue", "catch", "truth", "doing"});
        if (std::ranges::count(no_mentions, entry.key) == 0) {
            names.insert(entry.key);
            add_names(entry.value, names);
        }
    }
}

/// Every word in it that might be an id or a variable. One too many only keeps a thing that could have gone.
Names names_of(const Value& value) {
    Names names;
    add_names(value, names);
    return names;
}

class TieFinder {
public:
    TieFinder(const compile::Overview& overview, int floor, const compile::FloorPlan::Room& room,
              const Vacancy& vacancy)
        : overview_(overview), floor_(overview.floor(floor)), number_(floor), vacancy_(vacancy),
          content_(room.content >= 0 ? &floor_.rooms[room.content] : nullptr) {}

    Ties run() && {
        read_outside();
        read_state();
        read_seal();
        for (const model::Thing& thing : floor_.things) {
            if (!vacancy_.holds(thing.at)) {
                continue;
            }
            add_names(thing.fields, named_inside_);
            if (traits_of(thing).has(Trait::puzzle)) {
                ties_.has_puzzle = true;
                stone_ = thing.fields["id"].text();
            } else if (!traits_of(thing).has_any(trimmings) && !is_cards_own(thing)) {
                needed_.merge(names_of(thing.fields)); // as the goal needs the boss
            }
        }
        if (!mentioned_.contains(stone_)) {
            needed_.erase(stone_);
        }
        for (int index = 0; index < std::ssize(floor_.things); ++index) {
            sort_thing(index);
        }
        ties_.is_obstacle = ties_.is_obstacle || has_tied_ground() || !is_open_floor();
        std::ranges::stable_partition(ties_.moved, [&](const model::Thing& thing) {
            return traits_of(thing).has_any({Trait::held, Trait::goal, Trait::password}) ||
                   thing.fields.contains("carries");
        });
        if (puzzle_prize_) {
            ties_.moved.insert(ties_.moved.begin(), std::move(*puzzle_prize_));
        }
        return std::move(ties_);
    }

private:
    TraitSet traits_of(const model::Thing& thing) const { return overview_.catalog().traits_of(thing); }

    void read_outside() {
        for (const compile::Placed& placed : overview_.things()) {
            if (placed.terrain != 0 && placed.at.floor == number_) {
                continue;
            }
            if (placed.at.floor != number_ || !vacancy_.holds(placed.at.square)) {
                add_names(placed.thing->fields, mentioned_);
                ties_.names_in_use.insert(placed.thing->fields["id"].text());
                for (const compile::Item& carried : placed.items) {
                    ties_.names_in_use.insert(carried.thing.fields["id"].text());
                }
                note_landings(*placed.thing);
            }
        }
        std::set<const model::Thing*> terrains;
        for (const Square square : floor_.tiles.squares()) {
            const model::Thing* terrain = vacancy_.holds(square) ? nullptr : floor_.terrain_at(square);
            if (terrain != nullptr && terrains.insert(terrain).second) {
                add_names(terrain->fields, mentioned_);
                note_landings(*terrain);
            }
        }
        for (const model::Floor& floor : overview_.dungeon()->floors) {
            for (const model::RoomContent& room : floor.rooms) {
                add_names(&room == content_ ? Value() : room.seals_until, mentioned_);
            }
        }
        ties_.names_in_use.erase("");
        needed_ = mentioned_;
    }

    void note_landings(const model::Thing& thing) {
        using Type = compile::Field::Type;
        for (const compile::Field& field : overview_.catalog().find(thing.piece)->fields) {
            if ((field.type != Type::place && field.type != Type::places) || field.name == "about") {
                continue;
            }
            for (const Place place : compile::places_in(thing.fields[field.name])) {
                if (place.floor == number_ && vacancy_.holds(place.square)) {
                    ties_.anchors.push_back(place.square);
                }
            }
        }
    }

    void read_state() {
        const std::string card = content_ != nullptr && content_->card ? content_->card->id : "";
        const std::string prefix = card.substr(card.find(':') + 1) + "_";
        for (const Entry& variable : overview_.dungeon()->state) {
            if (!card.empty() && variable.key.starts_with(prefix) && !mentioned_.contains(variable.key)) {
                ties_.own_state.push_back(variable.key);
            } else {
                ties_.names_in_use.insert(variable.key);
            }
        }
    }

    /// A card's seal names only what is the card's.
    void read_seal() {
        if (content_ != nullptr && content_->seals_until.is_text()) {
            add_names(content_->seals_until, named_inside_);
            const std::vector<std::string_view> names = compile::names_in(content_->seals_until.text());
            ties_.keeps_seal = std::ranges::none_of(names, [&](std::string_view name) { return is_cards_name(name); });
        }
        if (ties_.keeps_seal) {
            add_names(content_->seals_until, needed_);
        }
    }

    /// A card's ids have its own before a dot.
    bool is_cards_name(std::string_view name) const {
        return content_ != nullptr && !content_->rects.empty() && !mentioned_.contains(std::string(name)) &&
               (name.find('.') != std::string_view::npos || std::ranges::count(ties_.own_state, name) > 0);
    }

    bool is_cards_own(const model::Thing& thing) const {
        const auto is_own_state = [&](const std::string& name) {
            return std::ranges::count(ties_.own_state, name) > 0;
        };
        return !traits_of(thing).has(Trait::held) &&
               (is_cards_name(thing.fields["id"].text()) || std::ranges::any_of(names_of(thing.fields), is_own_state));
    }

    bool is_tied(const model::Thing& thing) const {
        const auto is_shared = [&](const std::string& name) { return ties_.names_in_use.contains(name); };
        Table fields = thing.fields;
        fields.erase("kind"); // the ids of definitions, which any room may use
        fields.erase("items");
        const auto leads_away = [&](Place to) { return to.floor != number_ || !vacancy_.holds(to.square); };
        return (fields["id"].is_text() && needed_.contains(fields["id"].text())) || fields.contains("carries") ||
               std::ranges::any_of(compile::places_in(fields["to"]), leads_away) ||
               (!is_cards_own(thing) && std::ranges::any_of(names_of(fields), is_shared));
    }

    void sort_thing(int index) {
        const model::Thing& thing = floor_.things[index];
        if (thing.side) {
            ties_.is_obstacle |= vacancy_.holds(thing.at) || vacancy_.holds(step(thing.at, *thing.side));
            return;
        }
        if (!vacancy_.holds(thing.at)) {
            return;
        }
        const TraitSet traits = traits_of(thing);
        if (!is_tied(thing) && (traits.has_any(trimmings) || is_cards_own(thing))) {
            if (traits.has_any({Trait::creature, Trait::loot}) && !named_inside_.contains(thing.fields["id"].text())) {
                ties_.loose.push_back(index);
            }
        } else if (!traits.has_any({Trait::walkable, Trait::goal}) ||
                   traits.has_any({Trait::puzzle, Trait::puzzle_part, Trait::automatic}) ||
                   thing.fields.contains("ranged")) {
            ties_.is_obstacle = true;
        } else if (traits.is_link()) {
            ties_.fixed.push_back(thing);
            ties_.anchors.push_back(thing.at);
        } else if (!stone_.empty() && thing.fields["needs"].text() == stone_ && !puzzle_prize_) {
            puzzle_prize_.emplace(thing).fields.erase("needs");
        } else {
            ties_.moved.push_back(thing);
        }
    }

    bool has_tied_ground() const {
        return std::ranges::any_of(vacancy_.squares(), [&](Square square) {
            const model::Thing* terrain = floor_.terrain_at(square);
            return floor_.tiles[square].height != floor_.tiles[vacancy_.squares().front()].height ||
                   (terrain != nullptr && std::ranges::any_of(names_of(terrain->fields), [&](const std::string& name) {
                        return overview_.state(name) != nullptr && ties_.names_in_use.contains(name);
                    }));
        });
    }

    /// Whether a party with nothing can walk between the entrances and all that stays, as it can in any card.
    bool is_open_floor() const {
        std::vector<Square> stops = ties_.anchors;
        for (const Vacancy::Entrance& entrance : vacancy_.entrances()) {
            stops.push_back(entrance.threshold);
        }
        for (const model::Thing& thing : ties_.moved) {
            stops.push_back(thing.at);
        }
        const auto is_plain = [&](Square square) {
            const compile::Placed* thing = overview_.thing_at({number_, square});
            return vacancy_.holds(square) && floor_.tiles[square].terrain == 0 &&
                   (thing == nullptr || thing->is(Trait::walkable) || thing->is(Trait::goal));
        };
        Grid<std::uint8_t> reached(floor_.tiles.width(), floor_.tiles.height());
        if (!stops.empty()) {
            cards::spread(stops.front(), reached, is_plain);
        }
        return std::ranges::all_of(stops, [&](Square stop) { return reached[stop] != 0 && is_plain(stop); });
    }

    const compile::Overview& overview_;
    const model::Floor& floor_;
    int number_;
    const Vacancy& vacancy_;
    const model::RoomContent* content_;
    Names mentioned_; ///< outside the room
    Names needed_;    ///< those, and the names in what stays
    Names named_inside_;
    std::string stone_;
    std::optional<model::Thing> puzzle_prize_;
    Ties ties_;
};

} // namespace

Ties ties_of(const compile::Overview& overview, int floor, const compile::FloorPlan::Room& room,
             const Vacancy& vacancy) {
    return TieFinder(overview, floor, room, vacancy).run();
}

} // namespace lintel::generate
