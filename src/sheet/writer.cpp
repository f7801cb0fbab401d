#include "sheet/lettering.hpp"
#include "sheet/sheet.hpp"
#include "sheet/tables.hpp"

#include "document/text.hpp"
#include "document/toml.hpp"

#include <fmt/format.h>

namespace lintel::sheet {
namespace {

using document::print_toml_entry;

/// Past this many, as with the thin walls of an import, things read better with a line each than with a section each.
constexpr std::size_t most_thing_sections = 12;

void append_section(std::string& out, std::string_view header, const Table& table) {
    out += fmt::format("\n{}\n", header);
    for (const Entry& entry : table) {
        out += print_toml_entry(entry.key, entry.value);
    }
}

void append_floor(std::string& out, const model::Floor& floor, const compile::Catalog& catalog) {
    const Lettering lettering = letter(floor, catalog);
    out += "\n[[floor]]\n";
    if (!floor.name.empty()) {
        out += print_toml_entry("name", floor.name);
    }
    out.append("map = '''\n").append(lettering.map).append("'''\n");
    if (floor.has_heights) {
        out.append("heights = '''\n").append(drawn_heights(floor)).append("'''\n");
    }
    const bool in_sections = lettering.rest.size() <= most_thing_sections;
    if (!in_sections) {
        out += "thing = [\n";
        for (const model::Thing* thing : lettering.rest) {
            out += fmt::format("  {},\n", document::print_toml_value(table_of(*thing, true)));
        }
        out += "]\n";
    }
    if (!lettering.legend.empty()) {
        out += "\n[floor.legend]\n";
    }
    for (const auto& [glyph, entry] : lettering.legend) {
        out += fmt::format("{} = {}\n", document::print_toml_key(document::encode_character(glyph)), entry);
    }
    if (in_sections) {
        for (const model::Thing* thing : lettering.rest) {
            append_section(out, "[[floor.thing]]", table_of(*thing, true));
        }
    }
    for (const model::RoomContent& room : floor.rooms) {
        append_section(out, "[[floor.room]]", table_of(room));
    }
}

} // namespace

std::string write_sheet(const model::Dungeon& dungeon, const compile::Catalog& catalog) {
    const std::string header = document::print_toml(header_of(dungeon));
    std::string out = print_toml_entry("format", format) + (header.starts_with('[') ? "\n" : "") + header;
    for (const model::Floor& floor : dungeon.floors) {
        append_floor(out, floor, catalog);
    }
    for (const model::Thing& definition : dungeon.definitions) {
        Table table = table_of(definition, false);
        table.erase("piece");
        append_section(out, fmt::format("[[{}]]", document::print_toml_key(definition.piece)), table);
    }
    return out;
}

} // namespace lintel::sheet
