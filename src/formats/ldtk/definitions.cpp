#include "formats/ldtk/definitions.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::formats::ldtk {
namespace {

using SlotType = Slot::Type;

void add_slots(std::vector<Slot>& slots, const compile::Field& field) {
    using Declared = compile::Field::Type;
    const std::string name(field.name);
    const bool is_list = field.type == Declared::names || field.type == Declared::parts;
    if (field.type == Declared::part || field.type == Declared::parts) {
        slots.push_back({name, SlotType::reference, is_list, field.summary});
        slots.push_back(
            {name + "_by_id", SlotType::text, is_list, "For what has no entity: a flag, or a key that is carried."});
        return;
    }
    const SlotType type = field.type == Declared::boolean   ? SlotType::boolean
                          : field.type == Declared::integer ? SlotType::integer
                          : field.type == Declared::text    ? SlotType::lines
                                                            : SlotType::text;
    slots.push_back({name, type, is_list, field.summary, field.fallback.boolean()});
}

Slot props_slot() {
    return {"props", SlotType::lines, false, "Your own data, as a JSON object."};
}

EntityKind kind_of(const compile::Piece& piece) {
    EntityKind kind{std::string(piece.name), piece.summary, piece.layer == compile::Layer::terrain};
    for (const compile::Field& field : piece.fields) {
        add_slots(kind.slots, field);
    }
    if (piece.field("link") != nullptr) {
        kind.slots.push_back({"leads_to", SlotType::reference, false, "The other end."});
    }
    if (piece.layer != compile::Layer::square && piece.layer != compile::Layer::terrain) {
        kind.slots.push_back({"side", SlotType::text, false, "For one on an edge: north, east, south or west."});
    }
    kind.slots.push_back(props_slot());
    return kind;
}

EntityKind room_kind() {
    return {"room",
            "Content for the room that holds this square, or a room of these very squares.",
            true,
            {{"id"},
             {"number", SlotType::integer, false, "On maps and in notes."},
             {"name"},
             {"description", SlotType::lines},
             {"light", SlotType::integer, false, "0 (dark) to 3."},
             {"pinned", SlotType::boolean, false, "Keeps the generator out."},
             {"resets", SlotType::boolean, false, "Its crates go back whenever the party is outside it."},
             {"seals_until", SlotType::text, false, "The party can step out only while this condition holds."},
             {"card", SlotType::text, false, "The card that the room came from."},
             {"card_map", SlotType::integer, false, "Which of its maps, from 1."},
             {"card_x", SlotType::integer, false, "The column on which that map's square (0, 0) lies."},
             {"card_y", SlotType::integer, false, "And the row."},
             {"card_rotation", SlotType::integer, false, "Degrees clockwise round that square, after mirroring."},
             {"card_mirrored", SlotType::boolean, false, "From left to right."},
             {"exact", SlotType::boolean, false, "The room is just these squares, even if there is only one."},
             {"part_of", SlotType::reference, false, "The room that these squares are added to."},
             props_slot()}};
}

List field_definitions(const std::vector<Slot>& slots) {
    constexpr std::array<std::string_view, 5> internal_names{"F_Bool", "F_Int", "F_String", "F_Text", "F_EntityRef"};
    List definitions;
    for (const Slot& slot : slots) {
        const bool is_reference = slot.type == SlotType::reference;
        const bool is_shown = slot.name == "id" || slot.name == "name";
        Table field{{"identifier", slot.name},
                    {"doc", slot.summary.empty() ? Value{} : Value(slot.summary)},
                    {"uid", slot.uid},
                    {"__type", slot.type_name()},
                    {"type", internal_names.at(static_cast<std::size_t>(slot.type))},
                    {"isArray", slot.is_list},
                    {"canBeNull", slot.type != SlotType::boolean},
                    {"allowedRefs", "Any"},
                    {"allowedRefTags", List{}},
                    {"editorDisplayMode", is_reference ? "RefLinkBetweenCenters"
                                          : is_shown   ? "ValueOnly"
                                                       : "Hidden"},
                    {"editorDisplayPos", "Above"},
                    {"editorDisplayScale", 1},
                    {"editorLinkStyle", "CurvedArrow"}};
        append_all(field, {"allowOutOfLevelRef", "editorCutLongValues", "editorShowInWorld"}, true);
        append_all(
            field,
            {"autoChainRef", "symmetricalRef", "editorAlwaysShow", "exportToToc", "searchable", "useForSmartColor"},
            false);
        if (slot.fallback) {
            field.append("defaultOverride", Table{{"id", "V_Bool"}, {"params", List(1, true)}});
        }
        definitions.emplace_back(std::move(field));
    }
    return definitions;
}

Table entity_definition(const EntityKind& kind, int grid_pixels) {
    const bool is_room = kind.name == "room";
    Table entity{{"identifier", kind.name},
                 {"doc", kind.summary},
                 {"uid", kind.uid},
                 {"color", colour_text(kind.name)},
                 {"renderMode", "Rectangle"},
                 {"tileRenderMode", "FitInside"},
                 {"limitScope", "PerLevel"},
                 {"limitBehavior", "MoveLastOne"},
                 {"fillOpacity", is_room ? 0.125 : 0.75},
                 {"hollow", is_room},
                 {"showName", !is_room},
                 {"tags", List(1, is_room ? "rooms" : "things")},
                 {"nineSliceBorders", List{}}};
    append_all(entity, {"width", "height"}, grid_pixels);
    append_all(entity, {"pivotX", "pivotY", "maxCount"}, 0);
    append_all(entity, {"lineOpacity", "tileOpacity"}, 1);
    append_all(entity, {"resizableX", "resizableY"}, kind.is_resizable);
    append_all(entity, {"keepAspectRatio", "allowOutOfBounds", "exportToToc"}, false);
    entity.append("fieldDefs", field_definitions(kind.slots));
    return entity;
}

} // namespace

void append_all(Table& table, std::initializer_list<std::string_view> keys, const Value& value) {
    for (const std::string_view key : keys) {
        table.append(std::string(key), value);
    }
}

std::string colour_text(std::string_view name) {
    return fmt::format("#{:06X}", editor::colour_of(name));
}

std::string Slot::type_name() const {
    constexpr std::array<std::string_view, 5> names{"Bool", "Int", "String", "String", "EntityRef"};
    const std::string_view one = names.at(static_cast<std::size_t>(type));
    return is_list ? fmt::format("Array<{}>", one) : std::string(one);
}

Definitions::Definitions(const editor::Project& project, const compile::Catalog& catalog)
    : project_(project), kinds_{room_kind()},
      level_slots_{{"floor_name"},
                   {"lintel_format", SlotType::integer, false, "This and the fields below are the whole dungeon's."},
                   {"id"},
                   {"name"},
                   {"description", SlotType::lines},
                   {"starts_with", SlotType::text, true},
                   {"settings", SlotType::lines},
                   {"state", SlotType::lines, false, "What conditions ask about, as a JSON object."},
                   {"generated", SlotType::lines},
                   {"definitions", SlotType::lines},
                   props_slot()},
      last_uid_(layer_uid(project.levels.front().layers.size())) {
    for (const compile::Piece& piece : catalog.pieces()) {
        if (piece.layer != compile::Layer::dungeon) {
            kinds_.push_back(kind_of(piece));
        }
    }
    for (const editor::Level& level : project.levels) {
        for (const editor::Entity& entity : level.layers.back().entities) {
            add_users_fields(entity);
        }
    }
    // The user's own values keep their numbers, and ours come after them.
    int highest = 0;
    for (const editor::Brush& brush : project.brushes) {
        highest = std::max(highest, brush.number ? std::min(brush.number->second, 1'000'000) : 0);
    }
    for (const editor::Brush& brush : project.brushes) {
        values_.push_back(brush.number ? brush.number->second : highest + static_cast<int>(values_.size()));
    }
    for (EntityKind& kind : kinds_) {
        kind.uid = ++last_uid_;
        std::ranges::for_each(kind.slots, [&](Slot& slot) { slot.uid = ++last_uid_; });
    }
    std::ranges::for_each(level_slots_, [&](Slot& slot) { slot.uid = ++last_uid_; });
}

/// A kind or a field that has the user's name is defined by the values that it is given.
void Definitions::add_users_fields(const editor::Entity& entity) {
    auto kind = std::ranges::find(kinds_, entity.names.front(), &EntityKind::name);
    if (kind == kinds_.end()) {
        kind = kinds_.insert(kind, {entity.names.front(), "", true, {props_slot()}});
    }
    for (const auto& [key, value, source] : entity.fields) {
        for (const Value& item : value.is_list() ? value.list() : List(1, value)) {
            const SlotType type = editor::is_reference(item) ? SlotType::reference
                                  : item.is_boolean()        ? SlotType::boolean
                                  : item.is_integer()        ? SlotType::integer
                                                             : SlotType::text;
            const auto slot = std::ranges::find(kind->slots, key, &Slot::name);
            const bool is_id = slot != kind->slots.end() && slot->type == SlotType::reference && type == SlotType::text;
            if (slot == kind->slots.end() && key.starts_with("needs") && type == SlotType::text) {
                // Another of its kind may have a reference here.
                kind->slots.push_back({key, SlotType::reference, value.is_list()});
                kind->slots.push_back({key + "_by_id", type, value.is_list()});
            } else if (slot == kind->slots.end()) {
                kind->slots.push_back({key, type, value.is_list()});
            } else if (is_id && std::ranges::count(kind->slots, key + "_by_id", &Slot::name) == 0) {
                kind->slots.push_back({key + "_by_id", type, value.is_list()});
            }
        }
    }
}

const EntityKind& Definitions::kind(std::string_view name) const {
    return *std::ranges::find(kinds_, name, &EntityKind::name);
}

List Definitions::values_of_layer(std::size_t index) const {
    List values;
    for (const std::uint32_t number : project_.levels.front().layers[index].palette) {
        const editor::Brush& brush = project_.brushes[number - 1];
        const bool is_named = brush.naming == editor::Naming::type;
        values.emplace_back(Table{{"value", value_of(number)},
                                  {"identifier", is_named ? Value(brush.names.front()) : Value{}},
                                  {"color", colour_text(brush.names.back())},
                                  {"groupUid", 0}});
    }
    return values;
}

Table Definitions::layer_definition(std::size_t index) const {
    const editor::Layer& layer = project_.levels.front().layers[index];
    const bool has_entities = layer.patches.empty();
    Table definition{{"identifier", layer.name},
                     {"uid", layer_uid(index)},
                     {"gridSize", grid_pixels()},
                     {"displayOpacity", layer.name == "heights" ? 0.5 : 1.0},
                     {"inactiveOpacity", 1},
                     {"requiredTags", has_entities ? List(1, layer.name == "rooms" ? "rooms" : "things") : List{}},
                     {"intGridValues", values_of_layer(index)}};
    append_all(definition, {"type", "__type"}, has_entities ? "Entities" : "IntGrid");
    append_all(definition,
               {"guideGridWid", "guideGridHei", "pxOffsetX", "pxOffsetY", "parallaxFactorX", "parallaxFactorY",
                "tilePivotX", "tilePivotY"},
               0);
    append_all(definition, {"parallaxScaling", "canSelectWhenInactive", "renderInWorldView"}, true);
    append_all(definition, {"hideInList", "hideFieldsWhenInactive", "useAsyncRender"}, false);
    append_all(definition, {"excludedTags", "uiFilterTags", "autoRuleGroups", "intGridValuesGroups"}, List{});
    return definition;
}

Table Definitions::to_table() const {
    List layers;
    for (std::size_t index = project_.levels.front().layers.size(); index-- > 0;) {
        layers.emplace_back(layer_definition(index));
    }
    List entities;
    for (const EntityKind& kind : kinds_) {
        entities.emplace_back(entity_definition(kind, grid_pixels()));
    }
    Table definitions;
    definitions.append("layers", std::move(layers));
    definitions.append("entities", std::move(entities));
    append_all(definitions, {"tilesets", "enums", "externalEnums"}, List{});
    definitions.append("levelFields", field_definitions(level_slots_));
    return definitions;
}

} // namespace lintel::formats::ldtk
