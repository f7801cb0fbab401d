#include "pictures/notes/rooms.hpp"

#include "base/phrases.hpp"
#include "base/words.hpp"
#include "pictures/lettering.hpp"
#include "pictures/notes/exits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

namespace lintel::pictures {
namespace {

using scene::largest_plain_room;
using scene::Look;

/// Things that are alike, such as a row of pillars, share a line.
struct Group {
    const Look* look = nullptr;
    std::string place;
    bool is_ground = false;
    int hundredths = 0;
    std::vector<std::string_view> descriptions;

    int count() const { return scene::heads_in(hundredths); }
    std::string name() const {
        if (count() == 1 || is_ground) {
            return look->name;
        }
        return (look->traits.has(Trait::creature) ? std::to_string(count()) : spelt(count())) + " " +
               plural_of(look->name);
    }
};

class Groups {
public:
    void add(const Look& look, std::string place, bool is_ground) {
        const auto [known, is_new] = numbers_.try_emplace({caption_of(look), look.note, place}, groups_.size());
        if (is_new) {
            groups_.push_back({&look, std::move(place), is_ground});
        }
        Group& group = groups_[known->second];
        group.hundredths += look.headcount;
        if (!look.description.empty() && described_.emplace(known->second, look.description).second) {
            group.descriptions.emplace_back(look.description);
        }
    }

    const std::vector<Group>& all() const { return groups_; }

private:
    std::vector<Group> groups_;
    std::map<std::tuple<std::string, std::string_view, std::string>, std::size_t> numbers_;
    std::set<std::pair<std::size_t, std::string_view>> described_;
};

/// The order in which an entry gives things: what is seen comes before what is hidden.
enum class Billing { scenery, master, creature, thing, ground, hidden };

std::string labels_and(const Look& look, const std::string& place) {
    std::string text;
    for (const scene::Badge& badge : look.badges) {
        text += (text.empty() ? "" : "+") + badge.label;
    }
    text += text.empty() || place.empty() ? place : ", " + place;
    return text.empty() ? text : "(" + text + ")";
}

std::string rooms_of(const Way& way) {
    std::vector<std::string> rooms;
    std::ranges::transform(way.rooms, std::back_inserter(rooms), [](int room) { return std::to_string(room); });
    if (way.more_rooms > 0) {
        rooms.push_back(fmt::format("{} more", way.more_rooms));
    }
    return rooms.empty() ? "" : ", to " + listed(rooms, "and");
}

bool is_secret(const Way& way) {
    const Landmark* first = way.landmarks.empty() ? nullptr : &way.landmarks.front();
    return first != nullptr && first->steps == 0 && first->sprite != nullptr && first->sprite->is_door &&
           first->look->hidden;
}

bool is_plain(const Look& look) {
    return look.note.empty() && look.description.empty() && !look.hidden;
}

/// Whether the map tells all that there is to know of a way.
bool is_plain(const Way& way) {
    return way.end == Way::End::room && std::ranges::all_of(way.landmarks, [](const Landmark& landmark) {
               return landmark.sprite != nullptr && landmark.sprite->is_door && is_plain(*landmark.look);
           });
}

/// For what can be passed only one way.
std::string_view from_this_side(const Landmark& landmark) {
    const Look& look = *landmark.look;
    if (look.opens_from) {
        return *look.opens_from == opposite(landmark.heading) ? "It opens by hand from this side."
                                                              : "It will not open by hand from this side.";
    }
    if (look.symbol != "one_way") {
        return {};
    }
    return look.facing == landmark.heading             ? "There is no coming back this way."
           : look.facing == opposite(landmark.heading) ? "It cannot be passed from this side."
                                                       : "";
}

/// "north", or "north (west)" if that side has two.
std::string side_of(const Exit& exit, const std::vector<Exit>& exits) {
    const Direction side = exit.way.heading;
    const bool runs_across = side == Direction::north || side == Direction::south;
    const auto along = [&](const Exit& each) {
        return runs_across ? std::pair(each.from.x, each.from.y) : std::pair(each.from.y, each.from.x);
    };
    const auto [first, last] =
        std::ranges::equal_range(exits, side, {}, [](const Exit& each) { return each.way.heading; });
    constexpr int most_told_apart = 50;
    if (last - first == 1 || last - first > most_told_apart) {
        return std::string(name_of(side));
    }
    const auto before = std::count_if(first, last, [&](const Exit& each) { return along(each) < along(exit); });
    const Direction start = runs_across ? Direction::west : Direction::north;
    const std::string which = before == 0 ? fmt::format("{}most", name_of(start))
                              : before + 1 == last - first
                                  ? fmt::format("{}most", name_of(opposite(start)))
                                  : fmt::format("no. {} from the {}", before + 1, name_of(start));
    return fmt::format("{} ({})", name_of(side), which);
}

class EntryWriter {
public:
    EntryWriter(const Atlas& atlas, const Chart& chart, Extent extent)
        : atlas_(atlas), plan_(chart.plan), extent_(extent), ways_(chart.plan) {
        for (const scene::Sprite& sprite : chart.floor().sprites) {
            if (!sprite.side && (has_symbol(sprite) || !sprite.look.description.empty())) {
                things_[ways_.part_at(sprite.at)].push_back(&sprite);
            }
        }
    }

    Article entry_for(const RoomEntry& entry) {
        room_ = entry.room;
        article_ = {fmt::format("{}. {}", room_->number, entry.title()), aside(), {}, &entry};
        article_.add_prose(room_->description);
        if (!room_->note.empty()) {
            article_.paragraph().add(room_->note);
        }
        for (const int part : ways_.parts_of(room_->number)) {
            const bool is_first = part == ways_.parts_of(room_->number).front();
            if (!is_first && !told_parts_.contains(part)) {
                article_.item().add_bold(
                    fmt::format("Cut off, in the {}.", part_of(room_->bounds, ways_.part(part).squares.front())));
            }
            tell_part(part, is_first ? 0 : 1);
        }
        return std::move(article_);
    }

    Article passages() {
        article_ = {"Passages"};
        Groups groups;
        for (const scene::Sprite& sprite : plan_.floor().sprites) {
            if (has_symbol(sprite) && !told_in_.contains(&sprite)) {
                groups.add(sprite.look, atlas_.scene().where({plan_.floor().number, sprite.at}, plan_.floor().number),
                           false);
            }
        }
        for (const Square square : plan_.floor().tiles.squares()) {
            const scene::Tile tile = plan_.tile(square);
            const Look* ground = tile.open && tile.terrain != 0 ? &plan_.floor().terrains[tile.terrain - 1] : nullptr;
            if (ground != nullptr && told_grounds_.insert(ground).second) {
                groups.add(*ground, atlas_.scene().where({plan_.floor().number, square}, plan_.floor().number), true);
            }
        }
        for (const Group& group : groups.all()) {
            tell_group(group, 0);
        }
        return std::move(article_);
    }

private:
    std::string length(int squares) const { return atlas_.scene().length(squares); }

    std::string aside() const {
        constexpr std::array<std::string_view, 4> lights{"dark", "dim", "lit", "bright"};
        const Rect bounds = room_->bounds;
        const std::string size = bounds.width == bounds.height
                                     ? length(bounds.width) + " square"
                                     : length(bounds.width) + " \u00D7 " + length(bounds.height);
        return fmt::format("{}, {}{}", size, lights.at(std::clamp(room_->light, 0, 3)),
                           room_->air.empty() ? "" : ", full of " + room_->air);
    }

    Billing billing_of(const Group& group) const {
        const TraitSet traits = group.look->traits;
        const bool is_in_diagram = traits.has(Trait::puzzle_part) && !room_->puzzle.rules.empty();
        if ((traits.has(Trait::furniture) || is_in_diagram) && group.descriptions.empty() &&
            group.look->condition.empty()) {
            return Billing::scenery;
        }
        if (group.look->symbol == "boss") {
            return Billing::master;
        }
        return traits.has(Trait::creature) ? Billing::creature
               : traits.has(Trait::trap)   ? Billing::hidden
               : group.is_ground           ? Billing::ground
                                           : Billing::thing;
    }

    Groups contents_of(int part) {
        Groups groups;
        const auto add = [&](const Look& look, Square at, bool is_painted) {
            const bool is_scenery = look.traits.has_any({Trait::furniture, Trait::puzzle_part});
            const bool is_placed =
                look.traits.has(Trait::trap) || (room_->squares > largest_plain_room && !is_scenery && !is_painted);
            groups.add(look, is_placed ? part_of(room_->bounds, at) : "",
                       is_painted && !look.traits.has(Trait::furniture));
        };
        for (const Square square : ways_.part(part).squares) {
            if (const int terrain = plan_.tile(square).terrain; terrain != 0) {
                add(plan_.floor().terrains[terrain - 1], square, true);
                told_grounds_.insert(&plan_.floor().terrains[terrain - 1]);
            }
        }
        for (const scene::Sprite* thing : things_[part]) {
            add(thing->look, thing->at, false);
            told_in_.emplace(thing, room_->number);
        }
        return groups;
    }

    void tell_part(int part, int depth) {
        if (!told_parts_.insert(part).second) {
            return;
        }
        const Groups contents = contents_of(part);
        const std::vector<Exit> exits = ways_.exits_of(part);
        const auto tell_all = [&](Billing billing) {
            for (const Group& group : contents.all()) {
                if (billing_of(group) == billing) {
                    tell_group(group, depth);
                }
            }
        };
        const auto tell_exits = [&](bool secret) {
            for (const Exit& exit : exits) {
                if (is_secret(exit.way) == secret && (extent_ == Extent::full || !is_plain(exit.way))) {
                    tell_way(exit.way, lead_of(exit, exits), depth);
                }
            }
        };
        tell_scenery(contents, depth);
        tell_terraces(ways_.part(part).squares, depth);
        tell_all(Billing::master);
        tell_all(Billing::creature);
        tell_all(Billing::thing);
        tell_all(Billing::ground);
        if (extent_ == Extent::brief) {
            tell_plain_exits(exits, depth);
        }
        tell_exits(false);
        tell_all(Billing::hidden);
        tell_exits(true);
        if (depth == 0) {
            tell_puzzle();
        }
    }

    void tell_plain_exits(const std::vector<Exit>& exits, int depth) {
        std::string line;
        for (const Exit& exit : exits) {
            if (is_plain(exit.way)) {
                line +=
                    (line.empty() ? "" : "; ") + lead_of(exit, exits) + (exit.way.landmarks.empty() ? "" : " (door)");
            }
        }
        if (!line.empty()) {
            article_.item(depth).add(capitalized(line) + ".");
        }
    }

    void tell_scenery(const Groups& contents, int depth) {
        std::map<std::string, Group> by_name; // switches differ in their notes, but the diagram tells them apart
        for (const Group& group : contents.all()) {
            if (billing_of(group) == Billing::scenery) {
                const auto [known, is_new] = by_name.try_emplace(group.look->name, group);
                known->second.hundredths += is_new ? 0 : group.hundredths;
            }
        }
        std::vector<std::string> names;
        names.reserve(by_name.size());
        for (const auto& [name, group] : by_name) {
            names.push_back(group.is_ground      ? "a sheet of " + name
                            : group.count() == 1 ? with_article(name)
                                                 : group.name());
        }
        if (!names.empty()) {
            article_.item(depth).add_bold(capitalized(listed(names, "and")) + ".");
        }
    }

    void tell_terraces(const std::vector<Square>& squares, int depth) {
        const auto height_of = [&](Square square) { return plan_.tile(square).height; };
        const auto [lowest, highest] = std::ranges::minmax(squares, {}, height_of);
        if (height_of(lowest) == height_of(highest)) {
            return;
        }
        const auto mostly = [&](const auto& is_wanted) {
            std::map<std::string, int> counts;
            for (const Square square : squares) {
                if (is_wanted(square)) {
                    ++counts[part_of(room_->bounds, square)];
                }
            }
            return counts.empty()
                       ? ""
                       : std::ranges::max_element(counts, {}, [](const auto& each) { return each.second; })->first;
        };
        const auto at_height = [&](int height) {
            return mostly([&](Square square) { return height_of(square) == height; });
        };
        const std::string cliffs = mostly([&](Square square) {
            return std::ranges::any_of(all_directions, [&](Direction side) {
                return plan_.joins(square, side) && is_cliff(height_of(step(square, side)) - height_of(square));
            });
        });
        article_.item(depth)
            .add_bold("Terraces.")
            .add(fmt::format("The ground climbs from +{} in the {} to +{} in the {}. Each step of 1 is waist high, and "
                             "can be walked.",
                             height_of(lowest), at_height(height_of(lowest)), height_of(highest),
                             at_height(height_of(highest))))
            .add(cliffs.empty() ? "" : fmt::format("The cliffs, mostly in the {}, take climbing or flight.", cliffs));
    }

    /// The block for words that go on with an item at this depth: the item, unless an author's lists have come between.
    Block& going_on(int depth) {
        return article_.blocks.back().depth == depth ? article_.blocks.back() : article_.paragraph(depth + 1);
    }

    void tell_details(const Group& group, int depth) {
        for (const std::string_view description : group.descriptions) {
            going_on(depth);
            article_.continue_with(description);
        }
        constexpr std::size_t longest_repeated = 30;
        if (extent_ == Extent::brief && group.look->note.size() > longest_repeated) {
            const auto [first, is_new] = noted_in_.try_emplace({group.look->name, group.look->note}, room_->number);
            if (!is_new) {
                going_on(depth).add(first->second == room_->number ? "As above."
                                                                   : fmt::format("See {}.", first->second));
                return;
            }
        }
        if (!group.look->tell.empty()) {
            going_on(depth).add_italic("Tell:").add(uncapitalized(group.look->tell));
        }
        if (!group.look->note.empty()) {
            going_on(depth).add_italic(group.count() > 1 && !group.is_ground ? "Each:" : "").add(group.look->note);
        }
    }

    void tell_group(const Group& group, int depth) {
        const std::string aside = labels_and(*group.look, group.place);
        article_.item(depth)
            .add_bold(capitalized(group.name()) + (aside.empty() ? "." : ""))
            .add(aside.empty() ? "" : aside + ".");
        tell_details(group, depth);
    }

    /// A room that this one lies round on at least three sides.
    bool is_building(int number) const {
        const Rect inner = plan_.floor().rooms[number - 1].bounds;
        const auto meets_this_room = [&](Direction side) {
            Square square = inner.centre();
            while (room_->bounds.contains(square) && (inner.contains(square) || plan_.tile(square).room == 0)) {
                square = step(square, side);
            }
            return plan_.tile(square).room == room_->number;
        };
        return std::ranges::count_if(all_directions, meets_this_room) >= 3;
    }

    std::string lead_of(const Exit& exit, const std::vector<Exit>& exits) const {
        const Way& way = exit.way;
        std::string lead = side_of(exit, exits) + rooms_of(way);
        if (way.end == Way::End::room && is_building(way.rooms.front())) {
            lead = fmt::format("building {} in the {}, by its {} side", way.rooms.front(),
                               part_of(room_->bounds, plan_.floor().rooms[way.rooms.front() - 1].bounds.centre()),
                               name_of(opposite(way.heading)));
        } else if (room_->squares > largest_plain_room) {
            lead = fmt::format("in the {}, heading {}{}", part_of(room_->bounds, exit.from), name_of(way.heading),
                               rooms_of(way));
        }
        return is_secret(way) ? "secret, " + lead : lead;
    }

    void tell_landmark(const Landmark& landmark, bool is_first, int depth) {
        const Look& look = *landmark.look;
        const std::string approach = landmark.steps > 0 ? fmt::format("After {}:", length(landmark.steps))
                                     : is_first         ? ""
                                                        : "Then:";
        const std::string aside = labels_and(look, landmark.squares > 1 ? length(landmark.squares) + " long" : "");
        const std::string name = (approach.empty() ? capitalized(look.name) : look.name) + (aside.empty() ? "." : "");
        const bool is_door = landmark.sprite != nullptr && landmark.sprite->is_door;
        going_on(depth)
            .add(approach)
            .add_span({name, is_door ? look.hidden && !approach.empty() : !is_plain(look)})
            .add(aside.empty() ? "" : aside + ".");
        told_grounds_.insert(&look);
        const int first_told_in =
            landmark.sprite != nullptr ? told_in_.emplace(landmark.sprite, room_->number).first->second : room_->number;
        if (extent_ == Extent::brief && first_told_in != room_->number && !is_plain(look)) {
            going_on(depth).add(fmt::format("See {}.", first_told_in));
        } else {
            tell_details({.look = &look, .descriptions = {look.description}}, depth);
        }
        if (const std::string_view side = from_this_side(landmark); !side.empty()) {
            going_on(depth).add(side);
        }
    }

    void tell_way(const Way& way, const std::string& lead, int depth) {
        constexpr int deepest = 5;
        article_.item(depth).add_bold(capitalized(lead) + ":");
        for (const Landmark& landmark : way.landmarks) {
            tell_landmark(landmark, &landmark == &way.landmarks.front(), depth);
        }
        const std::string ending = ending_of(way);
        if (!ending.empty()) {
            going_on(depth).add(ending);
        }
        for (const Way& branch : way.branches) {
            const std::string side = std::string(name_of(branch.heading)) + rooms_of(branch);
            tell_way(branch, is_secret(branch) ? "secret, " + side : side, std::min(depth + 1, deepest));
        }
        if (way.end == Way::End::nook) {
            tell_part(way.part, std::min(depth + 1, deepest));
        }
    }

    std::string ending_of(const Way& way) const {
        const std::string after = way.last_steps > 0 ? fmt::format("After {} the", length(way.last_steps)) : "The";
        switch (way.end) {
        case Way::End::room:
            if (way.last_steps == 0) {
                return way.landmarks.empty() ? "Open." : "";
            }
            return way.landmarks.empty() ? "Passage, " + length(way.last_steps) + "."
                                         : "Then " + length(way.last_steps) + " of passage.";
        case Way::End::fork:
            return after + " passage forks.";
        case Way::End::maze:
            return after + " way forks into a web of passages: see the map.";
        case Way::End::nook:
            return told_parts_.contains(way.part)
                       ? "It leads back into this room."
                       : fmt::format("Behind it is a space of {}.",
                                     counted(std::ssize(ways_.part(way.part).squares), "square"));
        case Way::End::meeting:
            return fmt::format("{} passage joins the one that leaves by the {}.", after, name_of(way.met));
        case Way::End::loop:
            return "The passage loops back.";
        case Way::End::dead:
            break;
        }
        return "Dead end.";
    }

    void tell_puzzle() {
        const scene::Puzzle& puzzle = room_->puzzle;
        if (puzzle.rules.empty()) {
            return;
        }
        article_.item().add_bold("The puzzle.").add(puzzle.rules);
        for (const scene::Puzzle::Answer& answer : puzzle.answers) {
            article_.item().add_bold(answer.lead + ":").add(answer.moves);
        }
        article_.blocks.push_back({Block::Kind::diagram});
    }

    const Atlas& atlas_;
    const scene::Plan& plan_;
    Extent extent_;
    Ways ways_;
    std::map<int, std::vector<const scene::Sprite*>> things_; ///< by part
    std::set<int> told_parts_;
    std::set<const Look*> told_grounds_;
    std::map<const scene::Sprite*, int> told_in_;                           ///< the first room whose entry has each
    std::map<std::pair<std::string_view, std::string_view>, int> noted_in_; ///< and each name with its note
    const scene::Room* room_ = nullptr;
    Article article_;
};

} // namespace

std::vector<Article> entries_of(const Atlas& atlas, const Chart& chart, Extent extent) {
    EntryWriter writer(atlas, chart, extent);
    std::vector<Article> entries;
    entries.reserve(chart.rooms.size() + 2);
    for (const RoomEntry& entry : chart.rooms) {
        entries.push_back(writer.entry_for(entry));
    }
    if (Article passages = writer.passages(); !passages.blocks.empty()) {
        entries.push_back(std::move(passages));
    }
    return entries;
}

} // namespace lintel::pictures
