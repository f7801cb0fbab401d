#include "formats/ldtk/ldtk.hpp"

#include "base/random.hpp"
#include "document/json.hpp"
#include "formats/editor/dialect.hpp"
#include "formats/ldtk/definitions.hpp"
#include "formats/printing.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::formats::ldtk {
namespace {

constexpr std::size_t most_entities_in_full = 5000;

class ProjectWriter {
public:
    ProjectWriter(const editor::Project& project, const compile::Catalog& catalog)
        : project_(project), definitions_(project, catalog),
          seed_(std::to_string(stable_hash(project.fields["id"].text() + project.fields["name"].text()))) {
        for (int level = 0; level < std::ssize(project.levels); ++level) {
            for (const editor::Layer& layer : project.levels[level].layers) {
                for (const editor::Entity& entity : layer.entities) {
                    homes_[entity.handle] = {level, layer.name};
                }
            }
        }
    }

    Table run() const {
        List levels;
        for (int index = 0; index < std::ssize(project_.levels); ++index) {
            levels.emplace_back(level(index));
        }
        Table root{{"__header__", Table{{"fileType", "LDtk Project JSON"},
                                        {"app", "LDtk"},
                                        {"schema", "https://ldtk.io/files/JSON_SCHEMA.json"},
                                        {"appVersion", "1.5.3"}}},
                   {"iid", iid("project")},
                   {"jsonVersion", "1.5.3"},
                   {"appBuildId", 473702},
                   {"nextUid", definitions_.next_uid() + levels.size()},
                   {"identifierStyle", "Free"},
                   {"worldLayout", "Free"},
                   {"dummyWorldIid", iid("world")},
                   {"imageExportMode", "None"},
                   {"levelNamePattern", "Floor_%idx1"},
                   {"bgColor", "#40465B"},
                   {"defaultLevelBgColor", colour_text("rock")},
                   {"backupLimit", 10}};
        append_all(root, {"worldGridWidth", "worldGridHeight", "defaultLevelWidth", "defaultLevelHeight"},
                   16 * definitions_.grid_pixels());
        append_all(root, {"defaultGridSize", "defaultEntityWidth", "defaultEntityHeight"}, definitions_.grid_pixels());
        append_all(root, {"defaultPivotX", "defaultPivotY"}, 0);
        append_all(root,
                   {"externalLevels", "minifyJson", "exportTiled", "exportLevelBg", "simplifiedExport", "backupOnSave"},
                   false);
        append_all(root, {"flags", "customCommands", "toc", "worlds"}, List{});
        root.append("defs", definitions_.to_table());
        root.append("levels", std::move(levels));
        return root;
    }

private:
    /// A UUID that is the same at each export.
    std::string iid(std::string_view of, int number = 0) const {
        Random random = Random::stream(seed_, of, number);
        const std::uint64_t high = random.next();
        const std::uint64_t low = random.next();
        return fmt::format("{:08x}-{:04x}-4{:03x}-8{:03x}-{:012x}", high >> 32U, high >> 16U & 0xFFFFU, high & 0xFFFU,
                           low >> 52U, low & 0xFFFFFFFFFFFFU);
    }

    /// The value for readers, and the one from which the editor rebuilds the field.
    std::pair<Value, Value> item_of(const Slot& slot, const Value& given) const {
        Value shown = given.is_table() && slot.type != Slot::Type::reference ? document::print_json(given) : given;
        Value parameter = shown;
        if (slot.type == Slot::Type::reference) {
            const auto& [level, layer] = homes_.at(editor::handle_in(given));
            parameter = iid("entity " + editor::handle_in(given));
            shown = Table{{"entityIid", parameter},
                          {"layerIid", iid(layer, level)},
                          {"levelIid", iid("level", level)},
                          {"worldIid", iid("world")}};
        }
        const char* id = given.is_boolean() ? "V_Bool" : given.is_integer() ? "V_Int" : "V_String";
        return {std::move(shown), Table{{"id", id}, {"params", List(1, parameter)}}};
    }

    List field_instances(const std::vector<Slot>& slots, const Table& fields) const {
        List instances;
        for (const Slot& slot : slots) {
            const Value& given = fields[slot.name.substr(0, slot.name.rfind("_by_id"))];
            List shown;
            List kept;
            for (const Value& item : slot.is_list ? std::span(given.list()) : std::span(&given, 1)) {
                if (!item.is_null() &&
                    (slot.name == "props" || editor::is_reference(item) == (slot.type == Slot::Type::reference))) {
                    std::tie(shown.emplace_back(), kept.emplace_back()) = item_of(slot, item);
                }
            }
            // The editor fills in a field that is missing, and all the blank ones of a vast dungeon take gigabytes.
            if (given.is_null() && homes_.size() > most_entities_in_full) {
                continue;
            }
            const Value fallback = slot.type == Slot::Type::boolean ? Value(slot.fallback) : Value{};
            instances.emplace_back(Table{{"__identifier", slot.name},
                                         {"__type", slot.type_name()},
                                         {"__value", slot.is_list    ? Value(shown)
                                                     : shown.empty() ? fallback
                                                                     : shown.front()},
                                         {"defUid", slot.uid},
                                         {"realEditorValues", std::move(kept)}});
        }
        return instances;
    }

    Table entity_instance(const editor::Entity& entity) const {
        const EntityKind& kind = definitions_.kind(entity.names.front());
        const Rect area = entity.area;
        Table instance{{"__identifier", kind.name},
                       {"__grid", List{area.x, area.y}},
                       {"__pivot", List{0, 0}},
                       {"__tags", List(1, kind.name == "room" ? "rooms" : "things")},
                       {"__smartColor", colour_text(kind.name)},
                       {"iid", iid("entity " + entity.handle)},
                       {"defUid", kind.uid},
                       {"px", List{area.x * definitions_.grid_pixels(), area.y * definitions_.grid_pixels()}},
                       {"width", area.width * definitions_.grid_pixels()},
                       {"height", area.height * definitions_.grid_pixels()}};
        instance.append("fieldInstances", field_instances(kind.slots, entity.fields));
        return instance;
    }

    Table layer_instance(int level, std::size_t index) const {
        const editor::Layer& layer = project_.levels[level].layers[index];
        const Rect extent = project_.levels[level].extents.front();
        Table instance{{"__identifier", layer.name},
                       {"__type", layer.patches.empty() ? "Entities" : "IntGrid"},
                       {"__cWid", extent.width},
                       {"__cHei", extent.height},
                       {"__gridSize", definitions_.grid_pixels()},
                       {"__opacity", layer.name == "heights" ? 0.5 : 1.0},
                       {"iid", iid(layer.name, level)},
                       {"levelId", definitions_.next_uid() + level},
                       {"layerDefUid", Definitions::layer_uid(index)},
                       {"visible", true}};
        append_all(instance, {"__pxTotalOffsetX", "__pxTotalOffsetY", "pxOffsetX", "pxOffsetY", "seed"}, 0);
        append_all(instance, {"optionalRules", "autoLayerTiles", "gridTiles"}, List{});
        List values;
        for (const editor::Patch& patch : layer.patches) {
            std::ranges::transform(patch.cells, std::back_inserter(values),
                                   [&](std::uint32_t brush) { return definitions_.value_of(brush); });
        }
        instance.append("intGridCsv", std::move(values));
        List entities;
        for (const editor::Entity& entity : layer.entities) {
            entities.emplace_back(entity_instance(entity));
        }
        instance.append("entityInstances", std::move(entities));
        return instance;
    }

    Table level(int index) const {
        const editor::Level& floor = project_.levels[index];
        Table fields = index == 0 ? project_.fields : Table{};
        if (!floor.name.empty()) {
            fields.append("floor_name", floor.name);
        }
        Table table{{"identifier", fmt::format("Floor_{}", index + 1)},
                    {"iid", iid("level", index)},
                    {"uid", definitions_.next_uid() + index},
                    {"worldDepth", -index},
                    {"pxWid", floor.extents.front().width * definitions_.grid_pixels()},
                    {"pxHei", floor.extents.front().height * definitions_.grid_pixels()},
                    {"__bgColor", colour_text("rock")},
                    {"__smartColor", colour_text("floor")},
                    {"__neighbours", List{}},
                    {"useAutoIdentifier", false},
                    {"fieldInstances", field_instances(definitions_.level_slots(), fields)}};
        append_all(table, {"worldX", "worldY"}, 0);
        append_all(table, {"bgPivotX", "bgPivotY"}, 0.5);
        List layers;
        for (std::size_t layer = floor.layers.size(); layer-- > 0;) {
            layers.emplace_back(layer_instance(index, layer));
        }
        table.append("layerInstances", std::move(layers));
        return table;
    }

    const editor::Project& project_;
    Definitions definitions_;
    std::string seed_;
    std::map<std::string, std::pair<int, std::string>> homes_; ///< each entity's level and layer
};

} // namespace

std::string write(const model::Dungeon& dungeon, const compile::Catalog& catalog, Diagnostics& losses,
                  const Mapping& mapping) {
    editor::Project project = editor::project_of(dungeon, catalog, losses);
    project.editor = "LDtk";
    project = editor::in_dialect(std::move(project), dungeon, mapping, catalog, losses);
    return print_readably(ProjectWriter(project, catalog).run(), losses);
}

} // namespace lintel::formats::ldtk
