#include "pictures/notes.hpp"

#include "base/words.hpp"
#include "pictures/exits.hpp"
#include "pictures/lettering.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

namespace lintel::pictures {
namespace {

std::string coordinates(Square square) {
    return fmt::format("({}, {})", square.x, square.y);
}

std::string destination_of(const Exit& exit) {
    std::vector<std::string> rooms;
    rooms.reserve(exit.rooms.size() + 1);
    for (const int room : exit.rooms) {
        rooms.push_back(std::to_string(room));
    }
    if (exit.more_rooms > 0) {
        rooms.push_back(fmt::format("{} more", exit.more_rooms));
    }
    if (rooms.empty()) {
        return exit.by_corridor ? "to a corridor that reaches no other room" : "to no other room";
    }
    return fmt::format("{}to room{} {}", exit.by_corridor ? "by corridor " : "", rooms.size() > 1 ? "s" : "",
                       listed(rooms, "and"));
}

/// A note without the opening words that only repeat the caption before it: "The key A." or "Magma, ...".
std::string after_caption(const scene::Look& look) {
    const std::string note = lower_case(look.note);
    for (const char* article : {"", "a ", "an ", "the "}) {
        for (const std::string& name : {caption_of(look), legend_of(look)}) {
            const std::string opening = article + lower_case(name);
            if (note.starts_with(opening) && note.size() > opening.size() &&
                std::string_view(".,:").find(note[opening.size()]) != std::string_view::npos) {
                return capitalized(printable(look.note.substr(opening.size() + 1)));
            }
        }
    }
    return look.note;
}

class NoteTaker {
public:
    explicit NoteTaker(const Atlas& atlas) : atlas_(atlas) {}

    std::vector<Block> take(const std::optional<scene::Solution>& solution) {
        add(Block::Kind::title, atlas_.title());
        add_prose(atlas_.scene().description);
        add(Block::Kind::aside, atlas_.scale() + (atlas_.view().player ? "." : ". Squares are given as (x, y)."));
        for (const Chart& chart : atlas_.charts()) {
            add_floor(chart);
        }
        if (solution && !solution->steps.empty()) {
            add_solution(*solution);
        }
        return std::move(blocks_);
    }

private:
    void add(Block::Kind kind, std::string_view text, std::string_view lead = {}) {
        blocks_.push_back({kind, printable(text), printable(lead)});
    }

    /// A blank line parts paragraphs.
    void add_prose(std::string_view text) {
        while (!text.empty()) {
            const std::size_t end = std::min(text.find("\n\n"), text.size());
            if (!printable(text.substr(0, end)).empty()) {
                add(Block::Kind::paragraph, text.substr(0, end));
            }
            text.remove_prefix(std::min(end + 2, text.size()));
        }
    }

    std::string details_of(const scene::Look& look, int floor) const {
        std::string text = after_caption(look);
        if (look.leads_to && atlas_.room_near(*look.leads_to) != 0) {
            text += fmt::format(" Comes out {}.", atlas_.where(*look.leads_to, floor));
        }
        return look.tell.empty() ? text : text + " Tell: " + look.tell;
    }

    /// Things that are alike, such as a row of pillars, share an item.
    void add_things(const std::vector<const scene::Sprite*>& things, int floor) {
        using Account = std::pair<std::string, std::string>;
        std::map<Account, std::string> places;
        std::vector<const std::pair<const Account, std::string>*> in_order;
        for (const scene::Sprite* thing : things) {
            const auto [entry, is_new] = places.try_emplace({caption_of(thing->look), details_of(thing->look, floor)});
            entry->second += (is_new ? "" : ", ") + coordinates(thing->at);
            if (is_new) {
                in_order.push_back(&*entry);
            }
        }
        for (const auto* entry : in_order) {
            const auto& [caption, details] = entry->first;
            add(Block::Kind::item, entry->second + ". " + details, caption);
        }
    }

    void add_room(const RoomEntry& entry, const std::vector<Exit>& exits, int floor) {
        constexpr std::array<std::string_view, 4> lights{"Dark", "Dimly lit", "Lit", "Brightly lit"};
        const scene::Room& room = *entry.room;
        add(Block::Kind::subheading, fmt::format("{}. {}", room.number, entry.title()));
        add(Block::Kind::aside,
            fmt::format("{} \u00D7 {} squares. {}.{}", room.bounds.width, room.bounds.height,
                        lights[std::clamp(room.light, 0, 3)], room.air.empty() ? "" : " Full of " + room.air + "."));
        add_prose(room.description);
        add_things(entry.things, floor);
        for (const scene::Look* terrain : entry.terrains) {
            add(Block::Kind::item, details_of(*terrain, floor), legend_of(*terrain) + ".");
        }
        for (const Exit& exit : exits) {
            const bool has_door = exit.door != nullptr;
            add(Block::Kind::item,
                fmt::format("{} {}, {}. {}", has_door ? caption_of(exit.door->look) : "Opening",
                            coordinates(has_door ? exit.door->at : exit.at), destination_of(exit),
                            has_door ? details_of(exit.door->look, floor) : ""),
                capitalized(name_of(exit.side)) + ":");
            told_.insert(exit.door);
        }
        told_.insert(entry.things.begin(), entry.things.end());
    }

    void add_floor(const Chart& chart) {
        const scene::Floor& floor = chart.floor();
        blocks_.push_back({Block::Kind::heading, Atlas::heading(floor), {}, &chart});
        if (atlas_.view().player) {
            return;
        }
        const std::vector<std::vector<Exit>> exits = exits_of(chart.plan);
        for (std::size_t index = 0; index < chart.rooms.size(); ++index) {
            add_room(chart.rooms[index], exits[index], floor.number);
        }
        std::vector<const scene::Sprite*> untold;
        for (const scene::Sprite& sprite : floor.sprites) {
            if (has_symbol(sprite) && !told_.contains(&sprite)) {
                untold.push_back(&sprite);
            }
        }
        if (!untold.empty()) {
            add(Block::Kind::subheading, "Corridors");
            add_things(untold, floor.number);
        }
        const std::vector<const Atlas::Lock*> locks = atlas_.locks_on(floor);
        if (!locks.empty()) {
            add(Block::Kind::subheading, "Locks and keys");
        }
        for (const Atlas::Lock* lock : locks) {
            add(Block::Kind::item, atlas_.describe_lock(*lock, floor.number) + ".", lock->badge.label + ":");
        }
    }

    void add_solution(const scene::Solution& solution) {
        add(Block::Kind::heading, solution.loses ? "How the game is lost" : "Walkthrough");
        const bool one_floor = atlas_.scene().floors.size() == 1;
        int number = 0;
        for (const scene::Step& step : solution.steps) {
            const bool loses = solution.loses && &step == &solution.steps.back();
            const std::string place = atlas_.where(step.at, one_floor ? 1 : 0);
            const std::string square = atlas_.room_near(step.at) != 0 ? " " + coordinates(step.at.square) : "";
            add(Block::Kind::step,
                fmt::format("{}{}: {}{}", capitalized(place), square, atlas_.step_text(number),
                            loses ? " This step loses the game." : ""),
                fmt::format("{}.", number + 1));
            ++number;
        }
    }

    const Atlas& atlas_;
    std::vector<Block> blocks_;
    std::set<const scene::Sprite*> told_;
};

} // namespace

std::vector<Block> notes(const Atlas& atlas) {
    return NoteTaker(atlas).take(atlas.view().solution);
}

} // namespace lintel::pictures
