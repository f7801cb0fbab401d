#include "formats/mapping/mapping.hpp"

#include "document/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

namespace lintel::formats {

Legend::Legend(std::vector<Line> lines) : lines_(std::move(lines)) {
    for (std::size_t index = 0; index < lines_.size(); ++index) {
        exact_.emplace(lines_[index].key, index);
        if (lines_[index].selector.is_general()) {
            general_.push_back(index);
        }
    }
    // Each tile and each entity is held against them all.
    constexpr std::size_t most = 10'000;
    if (general_.size() > most) {
        throw Refusal("limit.mapping",
                      fmt::format("A table is over the limit of {} ranges, patterns and properties.", most));
    }
    std::ranges::stable_sort(general_, {}, [&](std::size_t index) {
        const Selector& selector = lines_[index].selector;
        const bool has_both = selector.has_name() && !selector.conditions.empty();
        return std::tuple(!selector.picks_one_object(), !has_both, -std::ssize(selector.conditions),
                          selector.ranges.empty(), selector.name == "*");
    });
}

const Legend::Line* Legend::exact(std::string_view key) const {
    const auto found = exact_.find(key);
    return found != exact_.end() ? &lines_[found->second] : nullptr;
}

const Legend::Line* Legend::general(std::span<const std::string> names, const Table& fields,
                                    const Table& implicit) const {
    const auto found = std::ranges::find_if(
        general_, [&](std::size_t index) { return lines_[index].selector.matches(names, fields, implicit); });
    return found != general_.end() ? &lines_[*found] : nullptr;
}

const Legend::Line* Legend::find(const std::string& name) const {
    const Line* line = exact(name);
    return line != nullptr ? line : general({&name, 1});
}

bool Mapping::has_ground() const {
    const auto is_ground = [](const Legend::Line& line) {
        return line.sense.kind == Sense::Kind::shape || line.sense.kind == Sense::Kind::height ||
               line.sense.is_terrain();
    };
    return empty == model::Shape::floor || !exporting.paints.empty() ||
           std::ranges::any_of(layers.lines(), is_ground) || std::ranges::any_of(tiles.lines(), is_ground);
}

bool Mapping::has_names() const {
    return has_ground() || !layers.lines().empty() || !tiles.lines().empty() || !entities.lines().empty() ||
           !fields.empty() || !things.empty();
}

bool Mapping::ignores_layer(const std::string& name) const {
    const Legend::Line* line = layers.find(name);
    return line != nullptr && line->sense.kind == Sense::Kind::nothing;
}

void add_header(const Mapping& mapping, model::Dungeon& dungeon, Diagnostics& diagnostics) {
    const model::Dungeon& header = mapping.header;
    for (const std::string& part : header.starts_with) {
        if (std::ranges::count(dungeon.starts_with, part) == 0) {
            dungeon.starts_with.push_back(part);
        }
    }
    if (header.settings != model::Settings{}) {
        dungeon.settings = header.settings;
    }
    for (const auto& [name, value, source] : header.state) {
        if (const Value* own = dungeon.state.find(name); own == nullptr) {
            dungeon.state.append(name, value, source);
        } else if (*own != value) {
            diagnostics.push_back(
                {.code = "mapping.conflict",
                 .message = fmt::format("The map declares the state {} too, in another way.", document::quoted(name)),
                 .advice = "Keep one of the two.",
                 .source = source});
        }
    }
    const std::vector<model::Thing> own = dungeon.definitions;
    for (const model::Thing& definition : header.definitions) {
        if (std::ranges::none_of(own, [&](const model::Thing& each) {
                return each.piece == definition.piece && each.fields == definition.fields;
            })) {
            dungeon.definitions.push_back(definition);
        }
    }
}

} // namespace lintel::formats
