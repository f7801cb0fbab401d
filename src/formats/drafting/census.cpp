#include "formats/drafting/census.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

namespace lintel::formats::drafting {
namespace {

using editor::Naming;

constexpr const char* words_of_sorts = "type kind class variant item content contain loot drop";

/// Whether a selector can pick things by this field and its value.
bool is_selectable(const Entry& field) {
    const std::string value = spelled(field.value);
    return !is_blank(field.value) && (field.value.is_text() || field.value.is_boolean()) &&
           field.key.find_first_of(" =") == std::string::npos && value.find_first_of("=*?") == std::string::npos;
}

/// The field that says what sort of thing this is: `type = "KeyA"` on an item, `locked = true` on a door, or
/// `kind = "door"` on a tile that has no type.
const Entry* telling_field(const Table& fields, const std::string& name, Role role) {
    // Things with no name often say which scene or prefab they are. Each gets its own line, so that no lock is lost
    // among the pots.
    for (const char* words : {words_of_sorts, "path scene prefab script"}) {
        const Entry* found = std::find_if(fields.begin(), fields.end(), [&](const Entry& field) {
            return name.empty() && is_selectable(field) && field.value.is_text() && has_word(field.key, words);
        });
        if (found != fields.end()) {
            return found;
        }
    }
    const auto tells = [&](const Entry& field) {
        if (!is_selectable(field) || editor::collides(field.key, field.value).has_value()) {
            return false;
        }
        if (field.value.is_boolean()) {
            return name.empty() ? hint_of(field.key).role != Role::unknown
                                : role == Role::door && has_word(field.key, "locked") && words_in(field.key).size() < 3;
        }
        if (name.empty()) {
            return hint_of(field.value.text()).role != Role::unknown;
        }
        return has_word(field.key, words_of_sorts) &&
               (role == Role::unknown || role == Role::pickup || role == Role::chest ||
                (role == Role::door && !has_word(field.key, "key item")));
    };
    const Entry* found = std::find_if(fields.begin(), fields.end(), tells);
    return found != fields.end() ? found : nullptr;
}

class CensusTaker {
public:
    explicit CensusTaker(const compile::Catalog& catalog) : catalog_(catalog) {}

    Census run(std::span<const Source> sources) && {
        for (const Source& source : sources) {
            add_project(source);
        }
        return std::move(census_);
    }

private:
    void add_project(const Source& source) {
        path_ = source.path;
        is_ours_ = source.project.fields.contains("lintel_format");
        counts_.clear();
        values_.clear();
        numbers_.clear();
        std::map<std::string, std::size_t> kinds_by_handle;
        std::vector<std::pair<const editor::Entity*, std::size_t>> entities;
        for (const editor::Level& level : source.project.levels) {
            bool is_lowest = true;
            for (const editor::Layer& layer : level.layers) {
                is_lowest = !add_tiles(source.project, layer, is_lowest) && is_lowest;
                for (const editor::Entity& entity : layer.entities) {
                    entities.emplace_back(&entity, kinds_by_handle[entity.handle] = add_entity(entity, layer));
                }
            }
        }
        for (const auto& [entity, kind] : entities) {
            for (const Entry& field : entity->fields) {
                for (const Value& item : field.value.is_list() ? field.value.list() : List(1, field.value)) {
                    const auto target = kinds_by_handle.find(editor::handle_in(item));
                    if (editor::is_reference(item) && target != kinds_by_handle.end()) {
                        census_.kinds[kind].fields[field.key].targets.insert(target->second);
                    }
                }
            }
        }
    }

    /// Returns whether the layer has any.
    bool add_tiles(const editor::Project& project, const editor::Layer& layer, bool is_lowest) {
        std::map<std::uint32_t, int> uses;
        for (const editor::Patch& patch : layer.patches) {
            for (const std::uint32_t cell : patch.cells) {
                ++uses[cell];
            }
        }
        uses.erase(0);
        for (const auto& [number, count] : uses) {
            const editor::Brush& brush = project.brushes[number - 1];
            const std::string name = brush.naming == Naming::type ? brush.names.front() : "";
            if (!name.empty() || telling_field(brush.fields, name, Role::unknown) != nullptr) {
                census_.layers_with_names.insert(layer.name);
                Table& paint = census_.kinds[add(Section::tiles, name, brush.fields, count)].paint;
                if (paint.empty() && brush.names.size() > 1) {
                    paint = {{"layer", layer.name}, {"tile", brush.names[brush.names.size() - 2]}};
                }
                continue;
            }
            const bool collides =
                !brush.solids.empty() || editor::collides(brush.fields).value_or(brush.collides || layer.collides);
            PlainTiles& plain = plain_tiles_of(layer, is_lowest);
            plain.count += count;
            plain.colliding += collides ? count : 0;
            auto& [times, is_solid] = plain.tiles[brush.names.front()];
            times += count;
            is_solid = collides;
            for (const Entry& field : brush.fields) {
                if (!is_blank(field.value) && !editor::collides(field.key, field.value).has_value()) {
                    plain.fields.insert(field.key);
                }
            }
        }
        return !uses.empty();
    }

    PlainTiles& plain_tiles_of(const editor::Layer& layer, bool is_lowest) {
        const auto [found, is_new] = layers_.try_emplace(layer.name, census_.layers.size());
        if (is_new) {
            census_.layers.push_back({.layer = layer.name, .is_hidden = layer.is_hidden, .is_lowest = is_lowest});
        }
        return census_.layers[found->second];
    }

    std::size_t add_entity(const editor::Entity& entity, const editor::Layer& layer) {
        const std::string name = entity.naming == Naming::number ? "" : entity.names.front();
        std::size_t index = 0;
        if (name.empty() && telling_field(entity.fields, name, Role::unknown) == nullptr) {
            index =
                count({.section = Section::layers, .key = layer.name, .hint = hint_of(layer.name)}, entity.fields, 1);
        } else {
            index = add(Section::entities, name, entity.fields, 1);
            census_.layers_with_names.insert(layer.name);
        }
        Kind& kind = census_.kinds[index];
        kind.is_label = kind.is_label || entity.naming == Naming::label;
        if (kind.hint.role == Role::unknown && kind.variant.empty() && !kind.own) {
            // An "ogre" in the layer "Enemies" is one. But a layer of "Obstacles" or "Items" may hold anything.
            const Hint of_layer = hint_of(layer.name);
            kind.hint = of_layer.role == Role::creature || of_layer.role == Role::scenery ? of_layer : kind.hint;
        }
        if (!entity.label.empty()) {
            kind.labels.insert(entity.label);
        }
        census_.entities_by_layer[layer.name] +=
            kind.hint.role == Role::wall || kind.hint.role == Role::collision ? 0 : 1;
        return index;
    }

    std::size_t add(Section section, const std::string& name, Table fields, int times) {
        Kind kind{.section = section, .key = name, .name = name, .hint = hint_of(name)};
        kind.own = editor::sense_of_type(name, catalog_);
        if (is_ours_ && kind.own) {
            kind.hint = {};
            kind.is_ours = true;
        } else if (const Entry* telling = telling_field(fields, name, kind.hint.role)) {
            const Entry field = *telling;
            kind.key = fmt::format("{}{}{}={}", name, name.empty() ? "" : " ", field.key, spelled(field.value));
            kind.variant = field.value.is_text() ? field.value.text() : field.key;
            const Hint hint = hint_of(kind.variant);
            if (kind.hint.role != Role::door && (hint.role != Role::unknown || kind.hint.role == Role::unknown)) {
                kind.hint = hint;
            }
            fields.erase(field.key);
        }
        return count(std::move(kind), fields, times);
    }

    std::size_t count(Kind met, const Table& fields, int times) {
        const auto [found, is_new] = kinds_.try_emplace({met.section, met.key}, census_.kinds.size());
        if (is_new) {
            census_.kinds.push_back(std::move(met));
        }
        const std::size_t index = found->second;
        Kind& kind = census_.kinds[index];
        kind.count += times;
        kind.most_in_a_map = std::max(kind.most_in_a_map, counts_[index] += times);
        kind.maps.insert(path_);
        for (const auto& [name, value, source] : fields) {
            if (is_blank(value)) {
                continue;
            }
            FieldUse& use = kind.fields[name];
            use.is_text = use.is_text || value.is_text();
            use.is_list = use.is_list || value.list().size() > 1;
            use.refers = use.refers || editor::has_reference(value);
            if (name == "id" && value.is_integer() && !numbers_.insert(value.integer()).second) {
                census_.numbers_repeat = true;
            }
            if (!value.is_list() && !value.is_table()) {
                use.values.insert(spelled(value));
                use.repeats = !values_.emplace(index, name, spelled(value)).second || times > 1 || use.repeats;
            }
        }
        return index;
    }

    const compile::Catalog& catalog_;
    Census census_;
    std::map<std::pair<Section, std::string>, std::size_t> kinds_;
    std::map<std::string, std::size_t> layers_;
    // Of the project in hand
    std::string path_;
    bool is_ours_ = false;
    std::map<std::size_t, int> counts_;
    std::set<std::tuple<std::size_t, std::string, std::string>> values_;
    std::set<std::int64_t> numbers_;
};

} // namespace

Census take_census(std::span<const Source> sources, const compile::Catalog& catalog) {
    return CensusTaker(catalog).run(sources);
}

} // namespace lintel::formats::drafting
