#include "pictures/atlas.hpp"

#include "base/diagnostic.hpp"
#include "base/words.hpp"
#include "pictures/lettering.hpp"
#include "scene/players_view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <set>
#include <utility>

namespace lintel::pictures {
namespace {

/// How badly a room's number would sit on a square.
int awkwardness(const scene::Plan& plan, Square square, Rect room) {
    const int across = 2 * (square.x - room.x) + 1 - room.width;
    const int down = 2 * (square.y - room.y) + 1 - room.height;
    int cost = across * across + down * down + (plan.tile(square).terrain != 0 ? 30 : 0);
    for (const Direction side : all_directions) {
        cost += (plan.joins(square, side) ? 0 : 6) + (plan.on(step(square, side)) != nullptr ? 5 : 0);
        cost += plan.tile(step(square, side)).height != plan.tile(square).height ? 6 : 0; // where heights are written
    }
    return cost + (plan.on(square) != nullptr ? 10'000'000 : 0);
}

std::vector<RoomEntry> room_entries(const scene::Plan& plan) {
    const scene::Floor& floor = plan.floor();
    std::vector<RoomEntry> entries;
    entries.reserve(floor.rooms.size());
    for (const scene::Room& room : floor.rooms) {
        entries.push_back({&room, room.bounds.centre()});
    }
    std::vector<int> least(entries.size(), std::numeric_limits<int>::max());
    std::set<std::pair<int, int>> terrains;
    for (const Square square : floor.tiles.squares()) {
        const scene::Tile tile = floor.tiles[square];
        if (tile.room == 0) {
            continue;
        }
        RoomEntry& entry = entries[tile.room - 1];
        if (const int cost = awkwardness(plan, square, entry.room->bounds); cost < least[tile.room - 1]) {
            least[tile.room - 1] = cost;
            entry.label_at = square;
        }
        if (tile.terrain != 0 && terrains.emplace(tile.room, tile.terrain).second) {
            entry.terrains.push_back(&floor.terrains[tile.terrain - 1]);
        }
    }
    for (const scene::Sprite& sprite : floor.sprites) {
        if (const int room = plan.tile(sprite.at).room; room != 0 && !sprite.side && has_symbol(sprite)) {
            entries[room - 1].things.push_back(&sprite);
        }
    }
    return entries;
}

std::map<int, std::vector<scene::Sprite>> landings_in(const scene::Scene& scene) {
    std::map<int, std::vector<scene::Sprite>> landings;
    for (const scene::Floor& floor : scene.floors) {
        for (const scene::Sprite& sprite : floor.sprites) {
            for (const Place place : sprite.look.landings) {
                scene::Look look{.symbol = "landing", .legend = "Teleporter's landing", .name = "landing"};
                look.badges = {sprite.look.badges.front()};
                landings[place.floor].push_back({.at = place.square, .look = std::move(look)});
            }
        }
    }
    return landings;
}

/// The squares of one terrain that are joined to a square.
std::vector<Square> patch_at(const scene::Floor& floor, Square first, std::set<Square>& seen) {
    std::vector<Square> patch{first};
    for (std::size_t index = 0; index < patch.size(); ++index) {
        for (const Direction side : all_directions) {
            const Square next = step(patch[index], side);
            if (floor.tiles.get(next).terrain == floor.tiles[first].terrain && seen.insert(next).second) {
                patch.push_back(next);
            }
        }
    }
    return patch;
}

std::vector<scene::Sprite> patches_on(const scene::Floor& floor) {
    constexpr std::size_t most = 1000;
    const auto is_marked = [](const scene::Look& look) { return !look.badges.empty() || !look.condition.empty(); };
    std::vector<scene::Sprite> patches;
    if (std::ranges::none_of(floor.terrains, is_marked)) {
        return patches;
    }
    std::set<Square> seen;
    for (const Square square : floor.tiles.squares()) {
        const int terrain = floor.tiles[square].terrain;
        if (terrain != 0 && is_marked(floor.terrains[terrain - 1]) && patches.size() < most &&
            seen.insert(square).second) {
            const std::vector<Square> patch = patch_at(floor, square, seen);
            patches.push_back({.at = patch[patch.size() / 2], .look = floor.terrains[terrain - 1]});
        }
    }
    return patches;
}

using Captions = decltype(scene::Scene::captions);

/// The entry for the longest run of whole words that opens a text, or null. Punctuation may follow the run.
const Captions::value_type* opening_phrase(const Captions& captions, std::string_view text) {
    const Captions::value_type* longest = nullptr;
    for (std::size_t length = 1; length <= text.size(); ++length) {
        const auto entry = captions.lower_bound(text.substr(0, length));
        if (entry == captions.end() || !entry->first.starts_with(text.substr(0, length))) {
            break;
        }
        const std::size_t next = text.find_first_not_of(".,:", length);
        if (entry->first.size() == length && (next == std::string_view::npos || text[next] == ' ')) {
            longest = &*entry;
        }
    }
    return longest;
}

} // namespace

std::string legend_of(const scene::Look& look) {
    std::string name = look.legend.empty() ? look.symbol : look.legend;
    if (look.legend.empty()) {
        std::replace(name.begin(), name.end(), '_', ' ');
    }
    return capitalized(printable(name));
}

std::string name_in_legend(const scene::Sprite& sprite) {
    const std::string& symbol = sprite.look.symbol;
    if (sprite.is_door && sprite.look.hidden) {
        return "Secret door";
    }
    if (sprite.look.traits.has(Trait::creature)) {
        return symbol == "npc" ? "Peaceful monster" : capitalized(symbol);
    }
    return legend_of(sprite.look);
}

std::string caption_of(const scene::Look& look) {
    std::string caption = look.name.empty() ? legend_of(look) : capitalized(printable(look.name));
    for (const scene::Badge& badge : look.badges) {
        caption += (&badge == &look.badges.front() ? " " : "+") + printable(badge.label);
    }
    return caption;
}

std::string RoomEntry::title() const {
    if (std::string name = printable(room->name); !name.empty()) {
        return name;
    }
    constexpr std::array<std::pair<TraitSet, std::string_view>, 7> uses{
        {{{Trait::start}, "Entrance"},
         {{Trait::goal}, "Sanctum"},
         {{Trait::stairs, Trait::descends}, "Stairhead"},
         {{Trait::stairs}, "Landing"},
         {{Trait::rest}, "Camp"},
         {{Trait::creature}, "Den"},
         {{Trait::loot}, "Storeroom"}}};
    for (const auto& use : uses) {
        if (std::ranges::any_of(things, [&](const scene::Sprite* thing) {
                return thing->look.traits.has_all(use.first) && thing->look.symbol != "npc";
            })) {
            return std::string(use.second);
        }
    }
    const auto [narrow, wide] = std::minmax(room->bounds.width, room->bounds.height);
    if (wide >= 3 * narrow) {
        return "Gallery";
    }
    return room->squares >= 48 ? "Hall" : room->squares > 9 ? "Chamber" : "Cell";
}

std::string RoomEntry::contents() const {
    std::vector<std::string> names;
    std::map<std::string, int> hundredths;
    const auto count = [&](const std::string& name, int headcount) {
        if (const auto [known, is_new] = hundredths.try_emplace(name, headcount); is_new) {
            names.push_back(name);
        } else {
            known->second += headcount;
        }
    };
    for (const scene::Sprite* thing : things) {
        const std::string caption = caption_of(thing->look);
        count(capitalized(thing->look.name) == thing->look.name ? caption : uncapitalized(caption),
              thing->look.headcount);
    }
    for (const scene::Look* terrain : terrains) {
        const std::string name = uncapitalized(legend_of(*terrain));
        count(name, hundredths.contains(name) ? 0 : 100);
    }
    if (room->light == 0) {
        count("dark", 100);
    }
    for (const auto& [holds, word] : {std::pair{room->seals, "seals"}, std::pair{room->resets, "resets"}}) {
        if (holds) {
            count(word, 100);
        }
    }
    std::string text;
    for (const std::string& name : names) {
        const int heads = scene::heads_in(hundredths[name]);
        text += (text.empty() ? "" : ", ") + name + (heads > 1 ? fmt::format(" \u00D7{}", heads) : "");
    }
    return text;
}

Atlas::Atlas(const scene::Scene& scene, const View& view) : scene_(&scene), view_(&view) {
    const auto floors = static_cast<int>(scene.floors.size());
    std::optional<int> wanted = view.floor;
    if ((wanted || !scene.is_graph()) && (wanted.value_or(1) < 1 || wanted.value_or(1) > floors)) {
        throw Refusal("export.floor", fmt::format("There is no floor {}: the dungeon has {}.", wanted.value_or(1),
                                                  counted(floors, "floor")));
    }
    std::set<int> withheld;
    if (view.player) {
        scene::PlayersView known = scene::players_view(scene);
        // A solution names floors and squares as the referee knows them, and is shown wherever it leads.
        if (view.solution) {
            withheld = {known.secret_floors.begin(), known.secret_floors.end()};
            for (const scene::Step& step : view.solution->steps) {
                withheld.erase(step.at.floor);
            }
        }
        players_scene_ = std::make_unique<scene::Scene>(view.solution ? std::move(known.scene)
                                                                      : scene::handout(std::move(known), wanted));
        scene_ = players_scene_.get();
    }
    landings_ = landings_in(*scene_);
    for (const scene::Floor& floor : scene_->floors) {
        const std::vector<scene::Sprite>& landings = landings_[floor.number];
        const std::vector<scene::Sprite>& patches = patches_[floor.number] = patches_on(floor);
        if (wanted ? *wanted == floor.number : !withheld.contains(floor.number)) {
            Chart& chart = charts_.emplace_back(Chart{scene::Plan(floor)});
            chart.bounds = chart.plan.open_bounds();
            chart.rooms = view.player ? std::vector<RoomEntry>() : room_entries(chart.plan);
            chart.landings = landings;
            chart.patches = patches;
        }
        for (const std::vector<scene::Sprite>* sprites : {&floor.sprites, &landings, &patches}) {
            note_locks(floor.number, *sprites);
        }
    }
    for (auto& [label, lock] : locks_) {
        std::stable_partition(lock.bearers.begin(), lock.bearers.end(),
                              [](const auto& bearer) { return !bearer.second->is_door; });
    }
    if (view.solution && view.draws_solution) {
        place_steps(view.solution->steps);
    }
}

void Atlas::note_locks(int floor, const std::vector<scene::Sprite>& sprites) {
    for (const scene::Sprite& sprite : sprites) {
        for (const scene::Badge& badge : sprite.look.badges) {
            locks_.try_emplace(badge.label, Lock{badge}).first->second.bearers.emplace_back(floor, &sprite);
        }
    }
}

void Atlas::place_steps(const std::vector<scene::Step>& steps) {
    for (int index = 0; index < std::ssize(steps); ++index) {
        const int floor = steps[index].at.floor;
        const auto chart =
            std::ranges::lower_bound(charts_, floor, {}, [](const Chart& each) { return each.floor().number; });
        if (chart != charts_.end() && chart->floor().number == floor) {
            chart->steps.push_back(index);
        }
    }
}

std::string Atlas::title() const {
    const std::string name = printable(scene_->name);
    return name.empty() ? "Dungeon" : name;
}

std::string Atlas::heading(const scene::Floor& floor) {
    const std::string name = printable(floor.name);
    return fmt::format("Floor {}{}{}", floor.number, name.empty() ? "" : ": ", name);
}

std::string Atlas::scale() const {
    return "One square is " + printable(scene_->length(1));
}

std::vector<const Atlas::Lock*> Atlas::locks_on(const Chart& chart) const {
    std::set<std::pair<std::size_t, std::string>> labels; // by length first, so that L2 comes before L10
    for (const std::span<const scene::Sprite> sprites :
         {std::span(chart.floor().sprites), chart.landings, chart.patches}) {
        for (const scene::Sprite& sprite : sprites) {
            for (const scene::Badge& badge : sprite.look.badges) {
                labels.emplace(badge.label.size(), badge.label);
            }
        }
    }
    std::vector<const Lock*> locks;
    locks.reserve(labels.size());
    for (const auto& [length, label] : labels) {
        locks.push_back(&locks_.at(label));
    }
    return locks;
}

std::string Atlas::describe_lock(const Lock& lock, int from_floor) const {
    constexpr std::size_t most = 12;
    std::string text;
    std::string last_name;
    std::string last_place;
    for (std::size_t index = 0; index < std::min(lock.bearers.size(), most); ++index) {
        const auto [floor, sprite] = lock.bearers[index];
        const std::string name = printable(sprite->look.name);
        const std::string place = scene_->where({floor, sprite->at}, from_floor);
        if (std::exchange(last_place, place) == place && name == last_name &&
            sprite->thing < 0) { // a patch or a landing
            continue;
        }
        text += name == last_name ? "," : (text.empty() ? "" : "; ") + name;
        text += " " + place;
        last_name = name;
    }
    if (lock.bearers.size() > most) {
        text += fmt::format("; {} more", lock.bearers.size() - most);
    }
    return capitalized(text);
}

std::string Atlas::step_text(int step) const {
    const scene::Step& told = view_->solution->steps[step];
    if (step + 1 == std::ssize(view_->solution->steps) && !loses_at(step) && !view_->player && told.at.floor >= 1 &&
        told.at.floor <= std::ssize(scene_->floors)) {
        for (const scene::Sprite& sprite : scene_->floors[told.at.floor - 1].sprites) {
            if (sprite.at == told.at.square && sprite.look.traits.has(Trait::goal)) {
                return fmt::format("{} the {}.",
                                   capitalized(sprite.look.name) == sprite.look.legend ? "Reach" : "Claim",
                                   sprite.look.name);
            }
        }
    }
    std::string text = told.text;
    for (std::size_t from = 0; from < text.size(); from = std::min(text.find(' ', from), text.size()) + 1) {
        if (const auto* caption = opening_phrase(scene_->captions, std::string_view(text).substr(from))) {
            text.replace(from, caption->first.size(), caption->second);
            from += caption->second.size();
        }
    }
    return text;
}

bool Atlas::loses_at(int step) const {
    return view_->solution && view_->solution->loses && step + 1 == static_cast<int>(view_->solution->steps.size());
}

} // namespace lintel::pictures
