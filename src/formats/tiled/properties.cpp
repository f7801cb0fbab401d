#include "formats/tiled/properties.hpp"

#include "document/text.hpp"
#include "formats/editor/project.hpp"
#include "formats/exchange.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace lintel::formats::tiled {
namespace {

/// An enum may be stored as the number of its value, or as one bit for each value.
Value enum_value(const Value& type, const Value& stored) {
    const List& names = type["values"].list();
    if (!type["valuesAsFlags"].boolean()) {
        return stored.integer() >= 0 && stored.integer() < std::ssize(names) ? names[stored.integer()] : stored;
    }
    std::string set;
    for (std::size_t bit = 0; bit < std::min<std::size_t>(names.size(), 32); ++bit) {
        if ((static_cast<std::uint64_t>(stored.integer()) >> bit & 1U) != 0) {
            set.append(set.empty() ? "" : ",").append(names[bit].text());
        }
    }
    return set;
}

Table grouped(const Table& flat) {
    Table fields;
    Table props;
    // By the length of the number first, so that 10 comes after 9.
    std::map<std::string, std::map<std::pair<std::size_t, std::string>, Value>> lists;
    for (const auto& [name, value, source] : flat) {
        const std::size_t dot = name.find_last_not_of("0123456789");
        if (name.starts_with("props.")) {
            props.append(name.substr(name.find('.') + 1), value);
        } else if (dot == std::string::npos || name[dot] != '.' || dot + 1 == name.size()) {
            fields.append(name, value);
        } else if (!value.is_null()) {
            lists[name.substr(0, dot)][{name.size(), name}] = value;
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
    return fields;
}

} // namespace

std::string class_of(const Value& holder) {
    return editor::short_name(holder["type"].text().empty() ? holder["class"] : holder["type"]);
}

const List& list_since_1_2(const Value& value) {
    if (!value.table().empty()) {
        throw Refusal({{.code = "file.older_format",
                        .message = "This map or its tileset is in the JSON format of Tiled before 1.2.",
                        .advice = "Open it in Tiled 1.2 or later, and save it again.",
                        .source = value.source}});
    }
    return value.list();
}

void Properties::open_project() {
    has_looked_ = true;
    const std::vector<std::string> paths = job_.find_above(".tiled-project");
    if (paths.empty()) {
        return;
    }
    project_path_ = paths.front();
    if (paths.size() > 1) {
        warn_unclear(job_.diagnostics,
                     fmt::format("Several of Tiled's projects are in one folder. Classes are read from {}.",
                                 document::quoted(project_path_)),
                     "Keep the map's own project nearer to it than the others.");
    }
    const Value& project = job_.open(project_path_, "project");
    const auto add = [&](const Value& types) {
        for (const Value& type : types.list()) {
            // Before Tiled 1.9 a class was only the type of a property, and objects had types of their own.
            const List& uses = type["useAs"].list();
            if (!type["members"].is_list() ||
                std::ranges::any_of(uses, [](const Value& use) { return use.text() != "property"; })) {
                types_.emplace(type["name"].text(), &type);
            }
        }
    };
    add(project["propertyTypes"]);
    if (const std::string& name = project["objectTypesFile"].text(); !name.empty()) {
        const Value& file =
            job_.open(project_path_.substr(0, project_path_.rfind('/') + 1) + name, "file of object types");
        add(file.is_list() ? file : file["objecttypes"]);
    }
}

const Value& Properties::type_named(const std::string& name) {
    static const Value none;
    if (!has_looked_ && !name.empty()) {
        open_project();
    }
    const auto found = types_.find(name);
    return found != types_.end() ? *found->second : none;
}

Value Properties::value_of(const Value& property) {
    const Value& value = property["value"];
    if (property["type"].text() == "object") {
        return value.integer() != 0 ? editor::reference_to(std::to_string(value.integer())) : Value{};
    }
    if (property["type"].text() == "list") {
        List items;
        for (const Value& item : value.list()) {
            if (Value own = value_of(item); !own.is_null()) {
                items.push_back(std::move(own));
            }
        }
        return items;
    }
    // A map spells this key in one way, and a project in the other.
    const std::string& custom = property[property["propertyType"].is_null() ? "propertytype" : "propertyType"].text();
    needs_project_ = needs_project_ || !custom.empty();
    const Value& type = type_named(custom);
    return value.is_integer() && type["values"].is_list() ? enum_value(type, value) : value;
}

Table Properties::fields_of(std::initializer_list<const Value*> holders, const std::string& kind) {
    Table flat;
    std::set<std::string_view> names;
    const auto add = [&](const Value& properties) {
        for (const Value& property : list_since_1_2(properties)) {
            if (const std::string& name = property["name"].text(); names.insert(name).second) {
                flat.append(name, value_of(property));
            }
        }
    };
    for (const Value* holder : holders) {
        add((*holder)["properties"]);
    }
    const std::size_t own = flat.size();
    const Value& type = type_named(kind);
    add(type[type["members"].is_list() ? "members" : "properties"]);
    gave_defaults_ = gave_defaults_ || flat.size() > own;
    return grouped(flat);
}

void Properties::report(bool is_saved_by_tiled) const {
    if (gave_defaults_) {
        note_assumed(job_.diagnostics,
                     fmt::format("The defaults of classes are read from {}.", document::quoted(project_path_)));
    } else if (project_path_.empty() && needs_project_) {
        warn_unclear(
            job_.diagnostics,
            "The map uses custom types, but Tiled's project file was not found, so their defaults are not known.",
            "Give the map by its path, with the .tiled-project file in its folder or in one above.");
    } else if (project_path_.empty() && has_looked_ && is_saved_by_tiled) {
        note_assumed(job_.diagnostics, "No .tiled-project file was found, so classes are taken to have no defaults.");
    }
}

} // namespace lintel::formats::tiled
