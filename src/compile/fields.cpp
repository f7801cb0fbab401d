#include "base/limits.hpp"
#include "base/phrases.hpp"
#include "base/words.hpp"
#include "compile/inspection.hpp"
#include "compile/suggestions.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::compile {
namespace {

bool is_name(const Value& value) {
    return value.is_text() && !value.text().empty();
}

bool names_part(const Value& value) {
    return is_name(value) && value.text() != "flag:";
}

bool is_item(const Value& value) {
    return value.is_text() || value["piece"].is_text();
}

bool is_place(const Value& value) {
    return value.list().size() == 3 && std::ranges::all_of(value.list(), &Value::is_integer);
}

bool is_within(const Value& value, int least, int most) {
    return value.is_integer() && value.integer() >= least && value.integer() <= most;
}

bool is_table_of(const Value& value, int least, int most) {
    return value.is_table() &&
           std::ranges::all_of(value.table(), [&](const Entry& entry) { return is_within(entry.value, least, most); });
}

bool fits(const Field& field, const Value& value) {
    using Type = Field::Type;
    const auto all = [&](auto test) { return value.is_list() && std::ranges::all_of(value.list(), test); };
    switch (field.type) {
    case Type::boolean:
        return value.is_boolean();
    case Type::integer:
        return value.is_integer() && value.integer() >= field.least && value.integer() <= field.most;
    case Type::text:
        return value.is_text();
    case Type::choice:
        return value.is_text() && std::ranges::find(field.choices, value.text()) != field.choices.end();
    case Type::name:
        return is_name(value) && !(field.grants && is_flag(value.text()));
    case Type::names:
        return all(is_name);
    case Type::id:
    case Type::label:
        return is_name(value) && !is_flag(value.text());
    case Type::part:
        return names_part(value);
    case Type::parts:
        return all(names_part) && !value.list().empty();
    case Type::place:
        return is_place(value);
    case Type::places:
        return is_place(value) || (all(is_place) && !value.list().empty());
    case Type::condition:
        return value.is_text();
    case Type::effects:
        return value.is_text() || all(&Value::is_text);
    case Type::cost:
        return is_table_of(value, 0, limits::count);
    case Type::widths:
        return is_table_of(value, 1, limits::floor_side);
    case Type::range:
        return is_within(value["squares"], 1, limits::floor_side) &&
               value.table().size() == (value["with"].is_text() ? 2U : 1U);
    case Type::things:
        return all(is_item);
    case Type::item:
        return is_item(value) || all(is_item);
    case Type::data:
        return value.is_list() || value.is_table();
    }
    return false;
}

std::string quoted_choices(std::span<const std::string_view> words, std::string_view conjunction) {
    std::vector<std::string> quoted;
    for (const std::string_view word : words) {
        quoted.push_back(fmt::format("\"{}\"", word));
    }
    return listed(quoted, conjunction);
}

std::string wanted_by(const Field& field) {
    using Type = Field::Type;
    switch (field.type) {
    case Type::boolean:
        return "true or false";
    case Type::integer:
        return fmt::format("a whole number from {} to {}", field.least, field.most);
    case Type::text:
        return "text in quotes";
    case Type::choice:
        return quoted_choices(field.choices, "or");
    case Type::name:
        return field.grants ? "the name of a power in quotes" : "a name in quotes";
    case Type::names:
        return "a list of names in quotes";
    case Type::id:
    case Type::label:
        return "a name in quotes that does not start with \"flag:\"";
    case Type::part:
        return "the id of a part in quotes, or \"flag:NAME\"";
    case Type::parts:
        return "a list of one or more ids of parts";
    case Type::place:
        return "[floor, x, y]";
    case Type::places:
        return "[floor, x, y], or a list of those";
    case Type::condition:
        return R"(a condition in quotes, such as "water == low")";
    case Type::effects:
        return R"(an effect in quotes, such as "bombs += 3", or a list of those)";
    case Type::cost:
        return fmt::format("a table such as {{ bombs = 1 }}, with amounts up to {}", limits::count);
    case Type::widths:
        return fmt::format("a table such as {{ feather = 1 }}, with widths from 1 to {}", limits::floor_side);
    case Type::range:
        return fmt::format(R"(a table such as {{ with = "bow", squares = 8 }}, with squares from 1 to {})",
                           limits::floor_side);
    case Type::things:
        return R"(a list of pieces, each a name in quotes or a table with a "piece")";
    case Type::item:
        return "a key's id, a table with a \"piece\", or a list of those";
    case Type::data:
        return "a list or a table";
    }
    return {};
}

std::string shown(const Value& value) {
    constexpr std::size_t longest_quoted = 60;
    if (value.is_text() && value.text().size() <= longest_quoted) {
        return fmt::format("\"{}\"", value.text());
    }
    if (value.is_integer()) {
        return std::to_string(value.integer());
    }
    if (value.is_list()) {
        return value.list().empty() ? "an empty list" : "this list";
    }
    return value.is_table() ? "this table" : std::string(describe(value.kind()));
}

std::string advice_on_value(const Piece& piece, const Field& field, const Value& value) {
    if (value.is_text() && (field.type == Field::Type::parts || field.type == Field::Type::names)) {
        return "Put it in square brackets.";
    }
    if (value.is_list() && field.name == "needs" && piece.field("needs_all") != nullptr) {
        return "For a list of parts, write \"needs_all\" or \"needs_any\".";
    }
    return fmt::format("Correct it. {}", field.summary);
}

std::string or_else(std::string first, std::string second) {
    return first.empty() ? std::move(second) : std::move(first);
}

} // namespace

bool Inspection::is_sound(const model::Thing& thing, std::string_view field) const {
    const Value* value = thing.fields.find(field);
    const Piece* piece = value != nullptr ? overview().catalog().find(thing.piece) : nullptr;
    const Field* declared = piece != nullptr ? piece->field(field) : nullptr;
    return declared != nullptr && fits(*declared, *value);
}

void Inspection::report_unknown_piece(const model::Thing& thing) {
    report({"piece.unknown", Severity::error, fmt::format("There is no piece called \"{}\".", thing.piece),
            may_suggest() ? advice_on_piece(thing.piece, overview().catalog()) : "", place(), source_of(thing, {})});
}

void Inspection::check_fields(const model::Thing& thing, const Piece& piece) {
    for (const Entry& entry : thing.fields) {
        const Field* field = piece.field(entry.key);
        if (field == nullptr) {
            std::vector<std::string_view> known(piece.fields.size());
            std::ranges::transform(piece.fields, known.begin(), &Field::name);
            const std::string takes = known.empty() ? "no fields" : quoted_choices(known, "and");
            known.insert(known.end(), {"props", "side"});
            report({"field.unknown", Severity::error,
                    fmt::format("The piece \"{}\" has no field \"{}\".", piece.name, entry.key),
                    or_else(suggest(entry.key, known),
                            fmt::format("It takes {}. Your own data goes in \"props\".", takes)),
                    place(), source_of(thing, entry.key_source)});
        } else if (!fits(*field, entry.value)) {
            const std::string message =
                fmt::format("\"{}\" must be {}, not {}.", field->name, wanted_by(*field), shown(entry.value));
            const std::string nearest = entry.value.is_text() ? suggest(entry.value.text(), field->choices) : "";
            invalid(thing, field->name, message, or_else(nearest, advice_on_value(piece, *field, entry.value)));
        } else {
            check_parts(thing, *field, entry.value);
            check_language(thing, *field, entry.value);
        }
    }
    for (const Field& field : piece.fields) {
        if (field.required && !thing.fields.contains(field.name)) {
            report({"field.missing", Severity::error,
                    fmt::format("The piece \"{}\" needs the field \"{}\".", piece.name, field.name),
                    fmt::format("Add it as {}. {}", wanted_by(field), field.summary), place(), source_of(thing, {})});
        }
    }
}

void Inspection::check_parts(const model::Thing& thing, const Field& field, const Value& value) {
    if (field.type == Field::Type::id || field.type == Field::Type::label) {
        const Part* part = overview().part(value.text());
        const bool is_part = part != nullptr && part->thing != nullptr;
        const Placed* holder = is_part ? part->holder : overview().labelled(value.text());
        if (const model::Thing* first = is_part ? part->thing : holder->thing; first != &thing) {
            error("id.duplicate",
                  fmt::format("The id \"{}\" already belongs to the {} {}.", value.text(), first->piece,
                              overview().where(*holder)),
                  "Give one of them another id. A door that takes either can have \"needs_any\".");
        }
    }
    if ((field.type != Field::Type::part && field.type != Field::Type::parts) || overview().dungeon() == nullptr) {
        return;
    }
    for (const Value& named : as_list(value)) {
        const std::string& id = named.text();
        if (is_flag(id) || overview().part(id) != nullptr) {
            continue;
        }
        if (const Placed* other = overview().labelled(id)) {
            report({"id.unknown", Severity::error,
                    fmt::format("This {} names \"{}\", but the id of a {} is only a name, and no part.", thing.piece,
                                id, in_words(other->thing->piece)),
                    "Name something that is taken, thrown, used or beaten.", place(), source_of(thing, named.source)});
            continue;
        }
        std::string remedy = overview().grants(id)
                                 ? "That is a power. Name the id of the tool that grants it."
                                 : "Place a key, lever, word, tool or monster with that id, or add it to starts_with.";
        if (!named.source && thing.glyph.size() == 1 && lower_case(thing.glyph) == id) {
            remedy = fmt::format("A capital letter is a door. Put its key, {}, on the map, or give {} another meaning "
                                 "under [floor.legend].",
                                 id, thing.glyph);
        }
        report({"id.unknown", Severity::error,
                fmt::format("This {} names the part \"{}\", but nothing in the dungeon has that id.", thing.piece, id),
                or_else(suggest(id, overview().part_ids()), remedy), place(), source_of(thing, named.source)});
    }
}

} // namespace lintel::compile
