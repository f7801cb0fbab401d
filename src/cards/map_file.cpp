#include "cards/map_file.hpp"

#include "cards/regions.hpp"
#include "document/text.hpp"
#include "document/toml.hpp"
#include "formats/formats.hpp"
#include "sheet/sheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace lintel::cards {
namespace {

/// How far above a map its editor's project is looked for.
constexpr int most_folders_up = 8;

std::string path_from(std::string_view file, std::string name) {
    std::ranges::replace(name, '\\', '/');
    return beside(file, name);
}

std::string bytes_named(const Reading& reading, const Value& name) {
    std::optional<std::string> bytes = reading.files.read(path_from(reading.file, name.text()));
    if (!bytes) {
        throw Refusal({{.code = "card.not_found",
                        .message = fmt::format("No file is called {}.", document::quoted(name.text())),
                        .advice = "Paths start from the card's own folder. A map that is drawn has two rows or more.",
                        .source = name.source,
                        .file = reading.file}});
    }
    return std::move(*bytes);
}

std::vector<std::string> files_above(const Files& files, const std::string& path, std::string_view ending) {
    std::set<std::string> found;
    std::string way_up;
    for (int steps = 0; steps <= most_folders_up && found.empty(); ++steps, way_up += "../") {
        for (const std::string& name : files.list(beside(path, way_up))) {
            if (name.ends_with(ending)) {
                found.insert(way_up + name);
            }
        }
    }
    return {found.begin(), found.end()};
}

std::size_t chosen_floor(const formats::Reading& read, const std::string& level) {
    if (!read.dungeon || read.dungeon->floors.empty()) {
        throw Refusal("card.map_file", "This file has no squares, so it cannot be a card's map.");
    }
    std::vector<std::size_t> floors;
    for (std::size_t index = 0; index < read.dungeon->floors.size(); ++index) {
        // LDtk's reader has chosen already, since it joins the levels that touch.
        if (level.empty() || read.format == "ldtk" || read.dungeon->floors[index].name == level) {
            floors.push_back(index);
        }
    }
    if (floors.empty()) {
        throw Refusal("card.map_file", fmt::format("This file has no level called {}.", document::quoted(level)));
    }
    if (floors.size() > 1) {
        throw Refusal({{.code = "card.map_file",
                        .message = fmt::format("This file has {} levels, and a card's map is one.", floors.size()),
                        .advice = R"(In the card, name it: map = { file = "rooms.ldtk", level = "Ford" }.)"}});
    }
    return floors.front();
}

/// In an editor, a monster of no kind stands for any, and a plain door in the outer wall for a way in.
void read_as_room(model::Floor& floor) {
    std::vector<Square> open;
    for (const Square square : floor.tiles.squares()) {
        if (floor.is_open(square)) {
            open.push_back(square);
        }
    }
    if (std::ranges::any_of(open, [&](Square at) { return floor.tiles[at].height != floor.tiles[open[0]].height; })) {
        throw Refusal("card.map_file", "This map has heights, and a card's map is level.");
    }
    const Rect bounds = open.empty() ? Rect{} : bounds_of(open);
    const Rect inside{bounds.x + 1, bounds.y + 1, bounds.width - 2, bounds.height - 2};
    for (model::Thing& thing : floor.things) {
        const TraitSet traits = traits_of(thing);
        if (thing.fields.empty() && traits.has(Trait::creature)) {
            thing = {.piece = "role", .at = thing.at, .fields = {{"role", "monster"}}};
        } else if (thing.fields.empty() && traits.has(Trait::lock) && !inside.contains(thing.at)) {
            thing = {.piece = "start", .at = thing.at};
        }
    }
    floor.has_heights = false;
    floor.rooms.clear();
    floor.name.clear();
}

Value all_at(const Value& value, SourcePosition source) {
    Value moved = value;
    if (value.is_list()) {
        std::ranges::transform(value.list(), moved.edit_list().begin(),
                               [&](const Value& item) { return all_at(item, source); });
    } else if (value.is_table()) {
        moved = Table{};
        for (const Entry& entry : value.table()) {
            moved.edit_table().append(entry.key, all_at(entry.value, source), source);
        }
    }
    moved.source = source;
    return moved;
}

} // namespace

bool names_a_file(const Value& map) {
    return map.table().contains("file") ||
           (map.is_text() && !map.text().empty() && map.text().find('\n') == std::string::npos);
}

Value read_map_file(const Reading& reading, const Value& map, const Value& mapping) {
    std::string level;
    if (map.is_table()) {
        document::Fields fields(map, "a map", reading.diagnostics);
        const bool has_name = fields.text("file").has_value();
        level = fields.text("level").value_or("");
        fields.finish();
        if (!has_name) {
            return {};
        }
    }
    const Value& name = map.is_table() ? map["file"] : map;
    const std::string path = path_from(reading.file, name.text());
    try {
        const std::string bytes = bytes_named(reading, name);
        formats::ReadOptions options;
        if (mapping.is_text()) {
            options.mapping = bytes_named(reading, mapping);
            options.mapping_path = path_from(reading.file, mapping.text());
        }
        options.path = path;
        options.open = [&](const std::string& other) { return reading.files.read(path_from(path, other)); };
        options.find_above = [&](std::string_view ending) { return files_above(reading.files, path, ending); };
        options.level = level;
        formats::Reading read = formats::read(bytes, card_catalog(), options);
        std::erase_if(read.diagnostics, [](const Diagnostic& found) { return found.severity == Severity::note; });
        std::ranges::for_each(read.diagnostics, [&](Diagnostic& found) { read.locate(found); });
        add_from_file(reading.diagnostics, read.diagnostics, path);
        if (has_errors(read.diagnostics)) {
            return {};
        }
        const std::size_t floor = chosen_floor(read, level);
        model::Dungeon room;
        read_as_room(room.floors.emplace_back(std::move(read.dungeon->floors[floor])));
        Value drawn = document::parse_toml(sheet::write_sheet(room, card_catalog()))["floor"].list().front();
        if (const Square corner = floor < read.origins.floors.size() ? read.origins.floors[floor].corner : Square{};
            corner != Square{}) {
            drawn.edit_table().set("corner", List{corner.x, corner.y});
        }
        return all_at(drawn, map.source);
    } catch (const Refusal& refusal) {
        add_from_file(reading.diagnostics, refusal.diagnostics(), path);
        return {};
    }
}

} // namespace lintel::cards
