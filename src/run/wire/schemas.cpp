#include "run/wire/schemas.hpp"

#include "run/game.hpp"
#include "run/saves/archive.hpp"
#include "run/saves/log.hpp"
#include "run/world/world.hpp"

namespace lintel::run {
namespace {

Table of_type(std::string_view type) {
    return {{"type", type}};
}

Table list_of(Value items) {
    return {{"type", "array"}, {"items", std::move(items)}};
}

Table pair_of(std::string_view type) {
    return {{"type", "array"}, {"items", of_type(type)}, {"minItems", 2}, {"maxItems", 2}};
}

Table schema_of(const Field& field);

/// An object with some fixed properties, all of them required, and then the fields.
Table object_of(std::string_view summary, Table properties, std::span<const Field> fields = {}) {
    List required;
    for (const Entry& entry : properties) {
        required.emplace_back(entry.key);
    }
    for (const Field& field : fields) {
        Table schema = schema_of(field);
        if (field.required) {
            required.emplace_back(field.name);
        } else {
            schema = {{"anyOf", List{std::move(schema), of_type("null")}}};
        }
        if (!field.fallback.is_null()) {
            schema.append("default", field.fallback);
        }
        properties.set(field.name, std::move(schema));
    }
    return {{"description", summary},
            {"type", "object"},
            {"properties", std::move(properties)},
            {"required", std::move(required)}};
}

Table constant(Value value) {
    return {{"const", std::move(value)}};
}

Table location_schema() {
    const std::array fields{Field::text("dungeon_id"), Field::integer("level_number"), Field::direction("facing")};
    return {{"oneOf",
             List{object_of("The town.", {{"kind", constant("town")}}),
                  object_of("A square.", {{"kind", constant("dungeon")}, {"position", pair_of("integer")}}, fields)}}};
}

Table schema_of(const Field& field) {
    switch (field.type) {
    case Field::Type::boolean:
        return of_type("boolean");
    case Field::Type::integer: {
        const Field unbounded = Field::integer(field.name);
        Table schema = of_type("integer");
        if (field.least != unbounded.least) {
            schema.append("minimum", field.least);
        }
        if (field.most != unbounded.most) {
            schema.append("maximum", field.most);
        }
        return schema;
    }
    case Field::Type::text:
        return of_type("string");
    case Field::Type::label:
        return {{"type", "string"}, {"minLength", 1}};
    case Field::Type::choice:
        return {{"enum", List(field.choices.begin(), field.choices.end())}};
    case Field::Type::scalar:
        return {{"type", List{"string", "integer", "boolean"}}};
    case Field::Type::vector:
        return pair_of("number");
    case Field::Type::location:
        return location_schema();
    case Field::Type::coins:
        return object_of("How many of each coin.", {}, coin_fields());
    case Field::Type::texts:
        return list_of(of_type("string"));
    case Field::Type::data:
        break;
    }
    return {};
}

Table titled(std::string_view title, const Table& body) {
    Table schema{{"$schema", "https://json-schema.org/draft/2020-12/schema"}, {"title", title}};
    for (const Entry& entry : body) {
        schema.append(entry.key, entry.value);
    }
    return schema;
}

Table reference_to(std::string_view name) {
    return {{"$ref", std::string("#/$defs/").append(name)}};
}

/// Any one of the definitions.
Table one_of(Table definitions) {
    List choices;
    for (const Entry& entry : definitions) {
        choices.emplace_back(reference_to(entry.key));
    }
    return {{"oneOf", std::move(choices)}, {"$defs", std::move(definitions)}};
}

Table result_schema() {
    const Table rejection =
        object_of("Why the command cannot be done.",
                  {{"code", of_type("string")}, {"params", of_type("object")}, {"text", of_type("string")}});
    Table result = object_of("The answer to one command.", {{"accepted", of_type("boolean")},
                                                            {"rejections", list_of(rejection)},
                                                            {"events", list_of(Table{{"$ref", "#"}})}});
    Table& properties = result.find("properties")->edit_table();
    properties.append("error", object_of("Why the line does not parse.",
                                         {{"code", of_type("string")}, {"message", of_type("string")}}));
    properties.append("state", of_type("object"));
    properties.append("hint", of_type("object"));
    return result;
}

} // namespace

Value command_schema(std::vector<Extension> extensions) {
    const Vocabulary vocabulary(std::move(extensions));
    Table definitions;
    for (const auto& [name, type] : vocabulary.commands()) {
        std::vector<Field> fields = type->fields;
        fields.push_back({"source", Field::Type::label, false});
        definitions.append(std::string(name), object_of(type->summary, {{"command_type", constant(name)}}, fields));
    }
    return titled("A command to Lintel's runtime", one_of(std::move(definitions)));
}

Value event_schema(std::vector<Extension> extensions) {
    const Vocabulary vocabulary(std::move(extensions));
    Table definitions;
    for (const auto& [code, type] : vocabulary.events()) {
        Table schema = object_of(type->summary,
                                 {{"event_type", constant(type->wire_type())},
                                  {"code", constant(code)},
                                  {"visibility", schema_of(Field::choice({}, {"player", "referee"}))},
                                  {"time_ms", schema_of(Field::integer({}, 0))}},
                                 type->fields);
        schema.find("properties")->edit_table().set("text", of_type("string"));
        definitions.append(std::string(code), std::move(schema));
    }
    Table schema = one_of(std::move(definitions));
    schema.find("$defs")->edit_table().append("result", result_schema());
    return titled("An event of Lintel's runtime", schema);
}

Value save_schema(std::vector<Extension> extensions) {
    rules::Rules one_square;
    one_square.floors.emplace_back(1, 1, rules::Cell{.open = true});
    World world(std::move(one_square), {}, std::move(extensions));
    Archive state(Archive::Purpose::describe, world.rules());
    world.archive(state);

    const Table entry{{"oneOf", List{object_of("A command.", {{"command_type", of_type("string")}}),
                                     schema_of(Field::integer({}, 0, Log::most_numbered - 1))}}};
    return titled("A game saved by Lintel",
                  object_of("In the log, the number n repeats the nth command that is written out, from 0.",
                            {{"kind", constant(save_kind)},
                             {"format", constant(save_format)},
                             {"seed", of_type("string")},
                             {"dungeon", of_type("string")},
                             {"state", state.take()},
                             {"checksum", of_type("string")},
                             {"log", list_of(entry)}}));
}

} // namespace lintel::run
