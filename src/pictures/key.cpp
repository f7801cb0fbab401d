#include "pictures/key.hpp"

#include "pictures/figures.hpp"
#include "pictures/ground.hpp"
#include "pictures/labels.hpp"
#include "pictures/lettering.hpp"
#include "pictures/marks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <set>

namespace lintel::pictures {
namespace {

/// A longer list is cut short. The notes have it all.
constexpr std::size_t most_entries = 60;

struct KeyEntry {
    std::function<void(Drawing&, Point centre, int size)> draw_mark;
    std::string name;
    std::string detail; ///< in italics, under the name
};

struct KeySection {
    std::string heading;
    int column_width = 0; ///< at least, in letter sizes
    std::vector<KeyEntry> entries;
    std::size_t left_out = 0;

    bool has_room() {
        left_out += entries.size() < most_entries ? 0 : 1;
        return left_out == 0;
    }
};

KeySection room_section(const Chart& chart) {
    KeySection section{"Rooms", 16};
    for (const RoomEntry& entry : chart.rooms) {
        if (section.has_room()) {
            const auto mark = [number = entry.room->number](Drawing& drawing, Point centre, int size) {
                drawing.add(Label{std::to_string(number), centre + Point{size * 2 / 3, size * 36 / 100}, size,
                                  Face::bold, Anchor::end});
            };
            section.entries.push_back({mark, entry.title(), entry.contents()});
        }
    }
    return section;
}

KeySection lock_section(const Atlas& atlas, const Chart& chart) {
    KeySection section{"Locks and keys", 23};
    for (const Atlas::Lock* lock : atlas.locks_on(chart)) {
        if (section.has_room()) {
            const auto mark = [lock](Drawing& drawing, Point centre, int size) {
                draw_badge(drawing, lock->badge, centre, size * 17 / 20);
            };
            section.entries.push_back({mark, atlas.describe_lock(*lock, chart.floor().number)});
        }
    }
    return section;
}

KeySection step_section(const Atlas& atlas, const Chart& chart) {
    const std::optional<scene::Solution>& solution = atlas.view().solution;
    KeySection section{solution ? solution->title() : "", 23};
    for (const int index : chart.steps) {
        const bool loses = atlas.loses_at(index);
        if (loses || section.has_room()) {
            const auto mark = [index, loses](Drawing& drawing, Point centre, int size) {
                draw_step_number(drawing, index + 1, loses, centre, size * 4 / 5);
            };
            section.entries.push_back({mark, atlas.step_text(index), loses ? solution->last_words() : ""});
        }
    }
    return section;
}

KeyEntry symbol_entry(const scene::Sprite& sprite, std::string name) {
    scene::Sprite sample{.is_door = sprite.is_door, .look = sprite.look};
    sample.look.badges.clear();
    const auto mark = [sample](Drawing& drawing, Point centre, int size) {
        draw_symbol(drawing, sample, centre, Direction::north, size * 8 / 5);
    };
    return {mark, std::move(name)};
}

KeySection tell_section(const Chart& chart) {
    KeySection section{"Traps and their tells", 23};
    std::set<std::string> tells;
    for (const scene::Sprite& sprite : chart.floor().sprites) {
        if (!sprite.look.tell.empty() && tells.insert(sprite.look.tell).second && section.has_room()) {
            section.entries.push_back(symbol_entry(sprite, legend_of(sprite.look)));
            section.entries.back().detail = sprite.look.tell;
        }
    }
    return section;
}

KeyEntry swatch_entry(Wash wash, std::string name) {
    const auto mark = [wash](Drawing& drawing, Point centre, int size) {
        const Rect patch = grown({centre.x, centre.y, 0, 0}, size * 7 / 10);
        if (wash.fill) {
            drawing.add({Path().rounded_box(patch, size / 4), wash.fill, wash.line, size / 16});
        }
        if (wash.texture != nullptr) {
            drawing.add(Stamp{wash.texture, centre, Direction::north, wash.line, size * 3 / 2});
        }
    };
    return {mark, std::move(name)};
}

KeySection state_section(const Atlas& atlas, const Chart& chart) {
    KeySection section{"What follows the state", 23};
    const int floor = chart.floor().number;
    std::set<std::string> listed;
    for (const std::span<const scene::Sprite> sprites : {std::span(chart.floor().sprites), chart.patches}) {
        for (const scene::Sprite& sprite : sprites) {
            if (sprite.look.condition.empty()) {
                continue;
            }
            std::string name = caption_of(sprite.look) + " " + atlas.scene().where({floor, sprite.at}, floor);
            name += sprite.is_door || !sprite.look.hidden ? "" : " (pale)";
            if (listed.insert(name + sprite.look.condition).second && section.has_room()) {
                section.entries.push_back(sprite.is_door ? symbol_entry(sprite, name)
                                                         : swatch_entry(wash_of(sprite.look.symbol), name));
                section.entries.back().detail = sprite.look.condition;
            }
        }
    }
    return section;
}

/// Kinds of ground that look alike share an entry: "Altar, pew".
std::map<std::string_view, std::string> names_by_symbol(const scene::Floor& floor, const std::set<int>& terrains) {
    std::map<std::string_view, std::set<std::string>> names;
    for (const int terrain : terrains) {
        names[floor.terrains[terrain - 1].symbol].insert(legend_of(floor.terrains[terrain - 1]));
    }
    std::map<std::string_view, std::string> entries;
    for (const auto& [symbol, alike] : names) {
        for (const std::string& name : alike) {
            entries[symbol] += name == *alike.begin() ? name : ", " + uncapitalized(name);
        }
    }
    return entries;
}

/// Only what the map shows is listed, or the players' legend would tell of what it hides.
void add_ground_entries(KeySection& section, const Chart& chart) {
    const scene::Floor& floor = chart.floor();
    std::set<int> terrains;
    bool has_cliff = false;
    for (const Square square : squares_of(chart.bounds)) {
        const scene::Tile tile = floor.tiles[square];
        if (tile.open && tile.terrain != 0) {
            terrains.insert(tile.terrain);
        }
        for (const Direction side : {Direction::north, Direction::west}) {
            has_cliff |= floor.has_heights && chart.plan.joins(square, side) &&
                         is_cliff(chart.plan.tile(step(square, side)).height - tile.height);
        }
    }
    std::set<std::string> listed;
    const auto list = [&](Wash wash, const std::string& name) {
        if (listed.insert(name).second && section.has_room()) {
            section.entries.push_back(swatch_entry(wash, name));
        }
    };
    for (const auto& [symbol, names] : names_by_symbol(floor, terrains)) {
        list(wash_of(symbol), names);
    }
    for (const scene::Room& room : floor.rooms) {
        if (room.squares > 0 && !room.air.empty()) {
            list(wash_of(room.air), "Room of " + room.air);
        }
        if (room.squares > 0 && room.light == 0) {
            list({darkness, colours::none}, "Dark room");
        }
    }
    if (has_cliff) {
        const auto mark = [](Drawing& drawing, Point centre, int size) {
            drawing.add(Stamp{find_figure("cliff"), centre, Direction::north, colours::ink, size * 3 / 2});
        };
        section.entries.push_back({mark, "Cliff"});
    }
}

KeySection legend_section(const Chart& chart, bool lists_traps) {
    KeySection section{"Legend", 11};
    std::map<std::pair<bool, std::string>, const scene::Sprite*> kinds; // doors first, then by name
    for (const scene::Sprite& sprite : chart.floor().sprites) {
        if (has_symbol(sprite) && (lists_traps || sprite.look.tell.empty())) {
            kinds.try_emplace({!sprite.is_door, name_in_legend(sprite)}, &sprite);
        }
    }
    if (!chart.landings.empty()) {
        kinds.try_emplace({true, legend_of(chart.landings.front().look)}, &chart.landings.front());
    }
    for (const auto& [kind, sprite] : kinds) {
        if (section.has_room()) {
            section.entries.push_back(symbol_entry(*sprite, kind.second));
        }
    }
    add_ground_entries(section, chart);
    return section;
}

struct SetEntry {
    std::vector<std::string> name;
    std::vector<std::string> detail;
    int height = 0;
};

/// The least height at which the entries, in order, fill no more than the columns.
int balanced_height(const std::vector<SetEntry>& entries, int columns, int step) {
    for (int height = step;; height += step) {
        int used = 1;
        int filled = 0;
        for (const SetEntry& entry : entries) {
            if (filled > 0 && filled + entry.height > height) {
                ++used;
                filled = 0;
            }
            filled += entry.height;
        }
        if (used <= columns) {
            return height;
        }
    }
}

int draw_section(Drawing& drawing, const KeySection& section, Rect box, int size) {
    const int leading = size * 5 / 4;
    const int indent = size * 12 / 5;
    const int columns = std::max(1, box.width / (section.column_width * size));
    const int text_width = box.width / columns - indent - size / 3;
    std::vector<SetEntry> entries;
    for (const KeyEntry& entry : section.entries) {
        SetEntry set{wrapped(entry.name, text_width, size, Face::regular, 4),
                     wrapped(entry.detail, text_width, size * 4 / 5, Face::italic, 3)};
        set.height =
            leading * std::max<int>(1, set.name.size()) + size * static_cast<int>(set.detail.size()) + size * 3 / 5;
        entries.push_back(std::move(set));
    }

    const int rule = box.y + size * 2;
    drawing.add(Label{section.heading, {box.x, rule - size / 2}, size * 11 / 10, Face::bold});
    if (section.left_out > 0) {
        drawing.add(Label{fmt::format("{} more in the notes", section.left_out),
                          {box.x + box.width, rule - size / 2},
                          size,
                          Face::italic,
                          Anchor::end,
                          colours::faint_ink});
    }
    drawing.add(
        {Path().segment({box.x, rule}, {box.x + box.width, rule}), colours::none, colours::faint_ink, size / 24});

    const int top = rule + size * 3 / 4;
    const int height = balanced_height(entries, columns, size / 4);
    Point next{box.x, top};
    int bottom = top;
    for (std::size_t index = 0; index < entries.size(); ++index) {
        if (next.y > top && next.y + entries[index].height > top + height) {
            next = {next.x + box.width / columns, top};
        }
        section.entries[index].draw_mark(drawing, next + Point{size, size * 64 / 100}, size);
        Point baseline = next + Point{indent, size};
        for (const std::string& line : entries[index].name) {
            drawing.add(Label{line, baseline, size});
            baseline.y += leading;
        }
        for (const std::string& line : entries[index].detail) {
            drawing.add(Label{line, baseline - Point{0, size / 5}, size * 4 / 5, Face::italic, Anchor::start,
                              colours::faint_ink});
            baseline.y += size;
        }
        next.y += entries[index].height;
        bottom = std::max(bottom, next.y);
    }
    return bottom;
}

} // namespace

int draw_key(Drawing& drawing, const Atlas& atlas, const Chart& chart, Rect box, int size) {
    for (const KeySection& section : {room_section(chart), lock_section(atlas, chart), state_section(atlas, chart),
                                      step_section(atlas, chart), tell_section(chart), legend_section(chart, false)}) {
        if (!section.entries.empty()) {
            box.y = draw_section(drawing, section, box, size);
        }
    }
    return box.y;
}

int draw_short_key(Drawing& drawing, const Atlas& atlas, const Chart& chart, Rect box, int size) {
    if (const KeySection steps = step_section(atlas, chart); !steps.entries.empty()) {
        box.y = draw_section(drawing, steps, box, size);
    }
    return draw_legend(drawing, chart, box, size);
}

int draw_legend(Drawing& drawing, const Chart& chart, Rect box, int size) {
    return draw_section(drawing, legend_section(chart, true), box, size);
}

} // namespace lintel::pictures
