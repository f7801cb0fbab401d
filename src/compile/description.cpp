#include "compile/description.hpp"

#include "base/limits.hpp"

#include <array>

namespace lintel::compile {
namespace {

std::string_view type_name(Field::Type type) {
    constexpr std::array<std::string_view, 20> names{
        "boolean", "integer", "text",  "choice", "name",      "names",   "id",   "part",  "parts",  "place",
        "item",    "data",    "label", "places", "condition", "effects", "cost", "range", "widths", "things"};
    return names.at(static_cast<std::size_t>(type));
}

std::string_view layer_name(Layer layer) {
    constexpr std::array<std::string_view, 6> names{"square", "terrain", "mark", "edge", "square_or_edge", "dungeon"};
    return names.at(static_cast<std::size_t>(layer));
}

Value field_description(const Field& field) {
    Table described{{"name", field.name},
                    {"type", type_name(field.type)},
                    {"summary", field.summary},
                    {"required", field.required}};
    if (!field.fallback.is_null()) {
        described.append("default", field.fallback);
    }
    if (field.type == Field::Type::integer) {
        described.append("least", field.least);
        described.append("most", field.most);
    }
    if (field.is_common) {
        described.append("common", true);
    }
    if (!field.choices.empty()) {
        described.append("choices", List(field.choices.begin(), field.choices.end()));
    }
    return described;
}

Value piece_description(const Piece& piece) {
    Table described{{"name", piece.name},
                    {"summary", piece.summary},
                    {"layer", layer_name(piece.layer)},
                    {"portable", piece.gain != nullptr}};
    const std::vector<std::string_view> traits = piece.traits.names();
    described.append("traits", List(traits.begin(), traits.end()));
    List glyphs;
    for (const Glyph& glyph : piece.glyphs) {
        glyphs.emplace_back(Table{{"glyph", std::string{glyph.character}}, {"fields", glyph.fields}});
    }
    described.append("glyphs", std::move(glyphs));
    if (piece.preferred_glyph != 0) {
        described.append("preferred_glyph", std::string{piece.preferred_glyph});
    }
    List fields;
    for (const Field& field : piece.fields) {
        fields.push_back(field_description(field));
    }
    described.append("fields", std::move(fields));
    return described;
}

Table item_schema(const Table& name, const Catalog& catalog) {
    List portable;
    for (const Piece& piece : catalog.pieces()) {
        if (piece.gain != nullptr) {
            portable.emplace_back(piece.name);
        }
    }
    const Table table{{"type", "object"},
                      {"required", List{"piece"}},
                      {"properties", Table{{"piece", Table{{"enum", std::move(portable)}}}}}};
    const Table several{{"type", "array"}, {"items", Table{{"anyOf", List{name, table}}}}};
    return {{"anyOf", List{name, table, several}}};
}

Table type_schema(const Field& field, const Catalog& catalog) {
    using Type = Field::Type;
    Table name{{"type", "string"}, {"minLength", 1}};
    Table place{{"type", "array"}, {"items", Table{{"type", "integer"}}}, {"minItems", 3}, {"maxItems", 3}};
    const auto whole_number = [](std::int64_t least, std::int64_t most) {
        return Table{{"type", "integer"}, {"minimum", least}, {"maximum", most}};
    };
    switch (field.type) {
    case Type::boolean:
        return {{"type", "boolean"}};
    case Type::integer:
        return whole_number(field.least, field.most);
    case Type::text:
        return {{"type", "string"}};
    case Type::choice:
        return {{"enum", List(field.choices.begin(), field.choices.end())}};
    case Type::names:
        return {{"type", "array"}, {"items", name}};
    case Type::parts:
        return {{"type", "array"}, {"items", name}, {"minItems", 1}};
    case Type::place:
        return place;
    case Type::places:
        return {{"anyOf", List{place, Table{{"type", "array"}, {"items", place}, {"minItems", 1}}}}};
    case Type::effects:
        return {{"anyOf", List{name, Table{{"type", "array"}, {"items", name}}}}};
    case Type::cost:
        return {{"type", "object"}, {"additionalProperties", whole_number(0, limits::count)}};
    case Type::widths:
        return {{"type", "object"}, {"additionalProperties", whole_number(1, limits::floor_side)}};
    case Type::range:
        return {{"type", "object"},
                {"required", List{"squares"}},
                {"properties", Table{{"with", name}, {"squares", whole_number(1, limits::floor_side)}}},
                {"additionalProperties", false}};
    case Type::things:
        return {{"type", "array"},
                {"items", Table{{"anyOf", List{name, Table{{"type", "object"}, {"required", List{"piece"}}}}}}}};
    case Type::item:
        return item_schema(name, catalog);
    case Type::data:
        return {{"type", List{"array", "object"}}};
    case Type::name:
    case Type::id:
    case Type::part:
    case Type::label:
    case Type::condition:
        break;
    }
    return name;
}

} // namespace

Value description_of(const Catalog& catalog) {
    List pieces;
    for (const Piece& piece : catalog.pieces()) {
        pieces.push_back(piece_description(piece));
    }
    return Table{{"format", 1}, {"pieces", std::move(pieces)}};
}

Value schema_of(const Field& field, const Catalog& catalog) {
    Table schema = type_schema(field, catalog);
    schema.append("description", field.summary);
    if (!field.fallback.is_null()) {
        schema.append("default", field.fallback);
    }
    return schema;
}

} // namespace lintel::compile
