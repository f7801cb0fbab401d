#include "formats/mapping.hpp"

#include "base/words.hpp"
#include "document/fields.hpp"
#include "document/text.hpp"
#include "document/toml.hpp"
#include "sheet/fence.hpp"
#include "sheet/reader.hpp"

#include <fmt/core.h>

namespace lintel::formats {
namespace {

constexpr int mapping_format = 1;

Mapping::ByName<Sense> read_senses(const Value& table, const compile::Catalog& catalog, Diagnostics& faults) {
    Mapping::ByName<Sense> senses;
    sheet::Reader reader(catalog, {}, faults);
    for (const Entry& entry : table.table()) {
        const std::optional<model::Thing> thing = reader.thing(entry.value);
        if (!thing) {
            continue;
        }
        std::optional<Sense> sense = thing->piece == "ignore" ? Sense{} : sense_of_name(thing->piece, catalog);
        if (!sense) {
            faults.push_back(sheet::unknown_piece(*thing, catalog));
            continue;
        }
        sense->fields = entry.value.table();
        sense->fields.erase("piece");
        senses.emplace(entry.key, std::move(*sense));
    }
    return senses;
}

Mapping parse_mapping(std::string_view bytes, const compile::Catalog& catalog) {
    const Value root = document::parse_toml(sheet::unfenced(document::decode_text(bytes)));
    Diagnostics faults;
    document::Fields fields(root, "a mapping", faults);
    document::require_format(fields, mapping_format, "mapping");
    Mapping mapping{.layers = read_senses(fields.table("layers"), catalog, faults),
                    .tiles = read_senses(fields.table("tiles"), catalog, faults),
                    .entities = read_senses(fields.table("entities"), catalog, faults)};
    for (const Entry& entry : fields.table("fields").table()) {
        if (entry.value.is_text()) {
            mapping.fields.emplace(entry.key, entry.value.text());
        } else {
            faults.push_back(
                {.code = "field.invalid",
                 .message = fmt::format("{} must be mapped to the name of a field, \"props\" or \"ignore\".",
                                        document::quoted(entry.key)),
                 .advice = "A name with a dot goes in quotes: \"Door.key\" = \"needs\".",
                 .source = entry.key_source});
        }
    }
    if (const std::optional<int> empty = fields.choice("empty", {"rock", "floor"})) {
        mapping.empty = *empty == 0 ? model::Shape::rock : model::Shape::floor;
    }
    mapping.two_way_shortcuts = fields.choice("shortcuts", {"one_way", "two_way"}) == 1;
    fields.finish();
    if (!faults.empty()) {
        throw Refusal(std::move(faults));
    }
    return mapping;
}

} // namespace

bool Mapping::ignores_layer(std::string_view name) const {
    const auto found = layers.find(name);
    return found != layers.end() && found->second.kind == Sense::Kind::nothing;
}

Mapping read_mapping(std::string_view bytes, const compile::Catalog& catalog) {
    try {
        return bytes.empty() ? Mapping{} : parse_mapping(bytes, catalog);
    } catch (const Refusal& refusal) {
        // A position would be taken for one in the dungeon's own file.
        Diagnostics faults = refusal.diagnostics();
        for (Diagnostic& fault : faults) {
            const std::string line = fault.source ? fmt::format(", line {}", fault.source.line) : "";
            fault.message = fmt::format("In the mapping file{}: {}", line, fault.message);
            fault.source = {};
        }
        throw Refusal(std::move(faults));
    }
}

std::string styleless(std::string_view name) {
    std::string plain = lower_case(name);
    std::erase_if(plain, [](char each) { return each == ' ' || each == '-' || each == '_'; });
    return plain;
}

std::optional<Sense> sense_of_name(std::string_view name, const compile::Catalog& catalog) {
    const std::string plain = styleless(name);
    if (const std::optional<model::Shape> shape = sheet::shape_named(plain)) {
        return Sense{.kind = Sense::Kind::shape, .shape = *shape};
    }
    if (plain == "room") {
        return Sense{.kind = Sense::Kind::room};
    }
    if (plain.size() == 7 && plain.starts_with("height") && plain.back() >= '0' && plain.back() <= '9') {
        return Sense{.kind = Sense::Kind::height, .height = plain.back() - '0'};
    }
    for (const compile::Piece& piece : catalog.pieces()) {
        if (piece.layer != compile::Layer::dungeon && styleless(piece.name) == plain) {
            return Sense{.kind = Sense::Kind::thing, .piece = &piece};
        }
    }
    return std::nullopt;
}

} // namespace lintel::formats
