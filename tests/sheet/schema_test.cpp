#include "compile/description.hpp"
#include "document/json.hpp"
#include "kit/catalog.hpp"
#include "support/sheets.hpp"

#include <gtest/gtest.h>

#include <cstdlib>

namespace lintel::sheet {
namespace {

/// All that does not depend on the pieces.
constexpr std::string_view schema_frame = R"({
  "$schema": "http://json-schema.org/draft-07/schema#",
  "title": "Lintel sheet, format 1",
  "type": "object", "oneOf": [{"required": ["floor"]}, {"required": ["area"]}], "additionalProperties": false,
  "properties": {
    "format": {"const": 1},
    "id": {"type": "string"}, "name": {"type": "string"}, "description": {"type": "string"},
    "starts_with": {"type": "array", "items": {"type": "string"}, "description": "Parts and powers that the party brings."},
    "state": {"type": "object", "description": "What conditions ask about, and effects change.",
      "additionalProperties": {"anyOf": [
        {"type": "boolean"},
        {"type": "array", "items": {"type": "string"}, "minItems": 1, "maxItems": 9999, "uniqueItems": true},
        {"type": "object", "required": ["most"], "propertyNames": {"enum": ["start", "most"]},
         "additionalProperties": {"type": "integer", "minimum": 0, "maximum": 9999}}]}},
    "settings": {"type": "object",
                 "propertyNames": {"enum": ["square_mm", "walk_mm_per_s", "run_mm_per_s", "respawn"]},
                 "properties": {"respawn": {"enum": ["never", "start", "rest_station"]}},
                 "additionalProperties": {"type": "integer", "minimum": 100, "maximum": 100000}},
    "generated": {"type": "object"}, "props": {"type": "object"},
    "floor": {"type": "array", "minItems": 1, "items": {
      "type": "object", "required": ["map"], "additionalProperties": false,
      "properties": {
        "name": {"type": "string"},
        "map": {"$ref": "#/definitions/drawing"}, "heights": {"$ref": "#/definitions/drawing"},
        "legend": {"type": "object", "propertyNames": {"minLength": 1, "maxLength": 1},
                   "additionalProperties": {"anyOf": [{"type": "string"}, {"$ref": "#/definitions/thing"}]}},
        "thing": {"type": "array", "items": {"allOf": [{"$ref": "#/definitions/thing"}, {"required": ["at"]}]}},
        "room": {"type": "array", "items": {"$ref": "#/definitions/room"}}}}}},
  "definitions": {
    "drawing": {"type": ["string", "array"], "items": {"type": "string"}},
    "square": {"type": "array", "items": {"type": "integer"}, "minItems": 2, "maxItems": 2},
    "side": {"enum": ["north", "east", "south", "west"]},
    "room": {"type": "object", "additionalProperties": false, "oneOf": [{"required": ["at"]}, {"required": ["rects"]}],
      "properties": {
        "at": {"$ref": "#/definitions/square"},
        "rects": {"type": "array", "items": {"type": "array", "items": {"type": "integer"}, "minItems": 4, "maxItems": 4}},
        "id": {"type": "string"}, "name": {"type": "string"}, "description": {"type": "string"},
        "number": {"type": "integer", "minimum": 1},
        "light": {"type": "integer", "minimum": 0, "maximum": 3}, "pinned": {"type": "boolean"},
        "resets": {"type": "boolean"}, "seals_until": {"type": "string", "minLength": 1},
        "card": {"type": "object", "additionalProperties": false, "required": ["id", "origin"], "properties": {
          "id": {"type": "string"}, "map": {"type": "integer", "minimum": 1},
          "origin": {"type": "array", "items": {"type": "integer"}, "minItems": 2, "maxItems": 2},
          "rotation": {"enum": [0, 90, 180, 270]}, "mirrored": {"type": "boolean"}}},
        "props": {"type": "object"}}}}
})";

Table piece_schema(const compile::Piece& piece) {
    Table properties{{"props", Table{{"type", "object"}}}};
    List required;
    if (piece.layer != compile::Layer::dungeon) {
        properties.append("piece", Table{{"const", piece.name}});
        properties.append("at", Table{{"$ref", "#/definitions/square"}});
        properties.append("side", Table{{"$ref", "#/definitions/side"}});
        properties.append("corridor", Table{{"type", "boolean"}});
        required.emplace_back("piece");
    }
    for (const compile::Field& field : piece.fields) {
        properties.set(field.name, compile::schema_of(field, kit::catalog()));
        if (field.required) {
            required.emplace_back(field.name);
        }
    }
    return {{"description", piece.summary},
            {"type", "object"},
            {"required", required},
            {"additionalProperties", false},
            {"properties", properties}};
}

TEST(Reference, SchemaOfSheetsMatchesTheCatalog) {
    Value schema = document::parse_json(schema_frame);
    List things;
    for (const compile::Piece& piece : kit::catalog().pieces()) {
        if (piece.layer == compile::Layer::dungeon) {
            schema.edit_table()
                .find("properties")
                ->edit_table()
                .set(piece.name, Table{{"type", "array"}, {"items", piece_schema(piece)}});
        } else {
            things.emplace_back(piece_schema(piece));
        }
    }
    schema.edit_table().find("definitions")->edit_table().set("thing", Table{{"oneOf", things}});
    const std::string path = "docs/schemas/sheet.schema.json";
    const std::string text = document::print_json(schema, 1) + "\n";
    if (std::getenv("LINTEL_UPDATE") != nullptr) {
        std::ofstream(path, std::ios::binary) << text;
    }
    EXPECT_TRUE(support::file_text(path) == text) << path << " is stale. Run this test with LINTEL_UPDATE=1.";
}

} // namespace
} // namespace lintel::sheet
