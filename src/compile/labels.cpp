#include "base/phrases.hpp"
#include "base/words.hpp"
#include "compile/staging.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

/// How the notes on one thing speak of another.
namespace lintel::compile {
namespace {

constexpr std::size_t most_listed = 4;

/// "room 7", or "by room 7".
std::string without_in(std::string place) {
    return place.starts_with("in ") ? place.substr(3) : std::move(place);
}

} // namespace

std::string Staging::name_of(const model::Thing& thing, const Piece* piece) const {
    if (const std::string& name = thing.fields["name"].text(); !name.empty()) {
        return name;
    }
    return piece != nullptr && piece->called != nullptr ? piece->called(thing, overview()) : in_words(thing.piece);
}

bool Staging::shares_room_with(const Placed& other) const {
    return other.at.floor == at().floor && room() != nullptr && room() == plan().room_at(other.at.square);
}

std::string Staging::where(Place place) const {
    return scene_.where(place, at().floor);
}

std::string Staging::caption_of(std::string_view part_id, std::string_view place) {
    const Part* part = overview().part(part_id);
    const bool is_placed = part != nullptr && part->thing != nullptr;
    std::string name = is_placed ? "the " + name_of(*part->thing, part->piece) : overview().label_of(part_id);
    std::string aside = needs_badge(part_id) ? badge(part_id).label : "";
    if (is_placed && !aside.empty() && name == "the " + in_words(part->thing->piece)) {
        name += " " + std::exchange(aside, {});
    }
    aside.append(aside.empty() || place.empty() ? "" : ", ").append(place);
    return aside.empty() ? name : fmt::format("{} ({})", name, aside);
}

std::string Staging::label_of(std::string_view part_id) {
    const Part* part = overview().part(part_id);
    if (part == nullptr || part->holder == nullptr) {
        return caption_of(part_id, {});
    }
    if (shares_room_with(*part->holder)) {
        return part->is(Trait::puzzle) ? "this room's puzzle" : caption_of(part_id, {});
    }
    return caption_of(part_id, without_in(where(part->holder->at)));
}

std::string_view Staging::deed_of(const Part& part) {
    constexpr std::array<std::pair<Trait, std::string_view>, 6> deeds{{{Trait::puzzle, "solved"},
                                                                       {Trait::creature, "beaten"},
                                                                       {Trait::lever, "thrown"},
                                                                       {Trait::password, "read"},
                                                                       {Trait::loot, "opened"},
                                                                       {Trait::automatic, "set off"}}};
    const auto* const found = std::ranges::find_if(deeds, [&](const auto& deed) { return part.is(deed.first); });
    return found != deeds.end() ? found->second : "";
}

std::string Staging::until(std::string_view part_id) {
    const Part* part = overview().part(part_id);
    const std::string_view deed = part != nullptr ? deed_of(*part) : "";
    return deed.empty() ? "without " + label_of(part_id) : fmt::format("until {} is {}", label_of(part_id), deed);
}

std::string Staging::places_of(std::span<const Placed* const> things) const {
    // Those of this floor are the likeliest to be wanted.
    const auto here =
        std::ranges::lower_bound(things, at().floor, {}, [](const Placed* each) { return each->at.floor; });
    const std::size_t count = std::min(things.size(), most_listed);
    std::vector<std::string> places;
    for (const Placed* thing :
         things.subspan(std::min<std::size_t>(here - things.begin(), things.size() - count), count)) {
        if (std::string place = without_in(where(thing->at)); places.empty() || places.back() != place) {
            places.push_back(std::move(place));
        }
    }
    if (things.size() > count) {
        places.emplace_back("elsewhere");
    }
    return listed(places, "and");
}

std::string Staging::powers(std::span<const std::string_view> names) {
    std::vector<std::string> labels;
    for (const std::string_view power : names) {
        const auto source = sources_.find(power);
        const std::string words = power == "swim" ? "swimming" : power == "shovel" ? "a shovel" : in_words(power);
        if (overview().part(power) != nullptr || is_flag(power)) {
            labels.push_back(label_of(power));
        } else if (source != sources_.end()) {
            const Placed& first = *source->second.front();
            labels.push_back(
                fmt::format("{} ({}, {})", words, name_of(*first.thing, first.piece), without_in(where(first.at))));
        } else {
            labels.push_back(words);
        }
    }
    return listed(labels, "or");
}

std::string Staging::small_keys(std::string_view kind) {
    const auto keys = small_keys_.find(kind);
    return keys != small_keys_.end() ? places_of(keys->second) : "";
}

std::string Staging::doors_of(std::string_view part_id) const {
    const Part* part = overview().part(part_id);
    std::vector<std::string> doors;
    for (const Placed* door : part != nullptr ? std::span(part->doors) : std::span<const Placed* const>()) {
        if (doors.size() == most_listed) {
            doors.push_back(fmt::format("{} more", part->doors.size() - most_listed));
            break;
        }
        if (!overview().has_floor(door->at.floor)) {
            continue;
        }
        const FloorPlan& floor = overview().plan(door->at.floor);
        const int room = scene_.room_near(door->at);
        const auto* const inward = std::ranges::find_if(all_directions, [&](Direction side) {
            return room != 0 && floor.spot(step(door->at.square, side)).room == room;
        });
        if (door->side || inward == all_directions.end()) {
            doors.push_back("the door " + where(door->at));
        } else if (floor.rooms()[room - 1].squares > scene::largest_plain_room) { // it has many doors on each side
            doors.push_back(fmt::format("the door in the {} of {}",
                                        part_of(floor.rooms()[room - 1].bounds, step(door->at.square, *inward)),
                                        without_in(where(door->at))));
        } else {
            doors.push_back(fmt::format("the {} door of {}", lintel::name_of(opposite(*inward)),
                                        without_in(where(step(door->at, *inward)))));
        }
    }
    return listed(doors, "and");
}

std::string Staging::way_to(std::string_view part_id) {
    const Part* part = overview().part(part_id);
    if (part == nullptr || part->holder == nullptr) {
        return "the need for " + label_of(part_id);
    }
    const Placed& holder = *part->holder;
    const Part* guard = overview().part(holder.thing->fields["needs"].text());
    const Placed& obstacle = guard != nullptr && guard->holder != nullptr ? *guard->holder : holder;
    std::string way = obstacle.is(Trait::puzzle) || obstacle.is(Trait::creature)
                          ? fmt::format("the {} {}", name_of(*obstacle.thing, obstacle.piece), where(obstacle.at))
                          : fmt::format("finding the {} {}", name_of(*part->thing, part->piece), where(holder.at));
    if (const auto warded = warded_.find(part_id); warded != warded_.end()) {
        const Placed& creature = *warded->second;
        way += fmt::format(" (but the {} cannot be beaten without the {})", name_of(*creature.thing, creature.piece),
                           name_of(*part->thing, part->piece));
    }
    return way;
}

} // namespace lintel::compile
