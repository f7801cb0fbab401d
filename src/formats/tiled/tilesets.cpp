#include "formats/tiled/tilesets.hpp"

#include "formats/exchange.hpp"
#include "formats/tiled/cells.hpp"

#include <fmt/core.h>

#include <utility>

namespace lintel::formats::tiled {
namespace {

Value property_value(const Value& property) {
    const Value& value = property["value"];
    if (property["type"].text() == "object") {
        return value.integer() != 0 ? editor::reference_to(std::to_string(value.integer())) : Value{};
    }
    if (property["type"].text() != "list") {
        return value;
    }
    List items;
    for (const Value& item : value.list()) {
        if (Value own = property_value(item); !own.is_null()) {
            items.push_back(std::move(own));
        }
    }
    return items;
}

} // namespace

std::string class_of(const Value& holder) {
    return editor::short_name(holder["type"].text().empty() ? holder["class"] : holder["type"]);
}

Table fields_of(const Value& holder) {
    Table fields;
    Table props;
    // By the length of the number first, so that 10 comes after 9.
    std::map<std::string, std::map<std::pair<std::size_t, std::string>, Value>> lists;
    for (const Value& property : holder["properties"].list()) {
        const std::string& name = property["name"].text();
        const std::size_t dot = name.find_last_not_of("0123456789");
        Value value = property_value(property);
        if (name.starts_with("props.")) {
            props.append(name.substr(name.find('.') + 1), std::move(value));
        } else if (dot == std::string::npos || name[dot] != '.' || dot + 1 == name.size()) {
            fields.append(name, std::move(value));
        } else if (!value.is_null()) {
            lists[name.substr(0, dot)][{name.size(), name}] = std::move(value);
        }
    }
    for (auto& [name, numbered] : lists) {
        List items;
        for (auto& [number, item] : numbered) {
            items.push_back(std::move(item));
        }
        fields.append(name, std::move(items));
    }
    if (!props.empty()) {
        fields.append("props", std::move(props));
    }
    for (const Entry& property : holder["properties"].table()) { // before Tiled 1.2
        fields.append(property.key, property.value);
    }
    return fields;
}

void Tilesets::add(const Value& entry, const std::string& folder) {
    if (entry["firstgid"].integer() < 1) {
        refuse_broken(what_it_is, "a tileset has no \"firstgid\"", entry.source);
    }
    const std::string& source = entry["source"].text();
    by_first_gid_[entry["firstgid"].integer()] = {&entry, source.empty() ? "" : folder + source};
}

std::pair<const std::int64_t, Tilesets::Tileset>& Tilesets::owner_of(std::uint32_t gid) {
    auto found = by_first_gid_.upper_bound(gid);
    if (found == by_first_gid_.begin()) {
        refuse_broken(what_it_is, fmt::format("the tile {} is in none of its tilesets", gid));
    }
    Tileset& tileset = (--found)->second;
    if (!tileset.path.empty()) {
        tileset.content = &job_.open(std::exchange(tileset.path, {}), "tileset");
    }
    if (tileset.tiles.empty()) {
        for (const Value& tile : (*tileset.content)["tiles"].list()) {
            tileset.tiles[tile["id"].integer()] = &tile;
        }
    }
    return *found;
}

editor::Brush Tilesets::brush(std::uint32_t gid) {
    const auto& [first_gid, tileset] = owner_of(gid);
    const std::int64_t id = gid - first_gid;
    editor::Brush brush{{fmt::format("{}:{}", editor::short_name((*tileset.content)["name"]), id), std::to_string(id)}};
    if (const auto tile = tileset.tiles.find(id); tile != tileset.tiles.end()) {
        brush.fields = fields_of(*tile->second);
        if (std::string kind = class_of(*tile->second); !kind.empty()) {
            brush.names.insert(brush.names.begin(), std::move(kind));
        }
    }
    return brush;
}

std::pair<double, double> Tilesets::anchor(std::uint32_t gid) {
    const std::string& alignment = (*owner_of(gid).second.content)["objectalignment"].text();
    if (alignment.empty() || alignment == "unspecified") {
        return {0, 1};
    }
    return {alignment.ends_with("left")    ? 0
            : alignment.ends_with("right") ? 1
                                           : 0.5,
            alignment.starts_with("top")      ? 0
            : alignment.starts_with("bottom") ? 1
                                              : 0.5};
}

} // namespace lintel::formats::tiled
