#include "formats/mapping/mapping.hpp"

#include "base/limits.hpp"
#include "document/fields.hpp"
#include "document/text.hpp"
#include "document/toml.hpp"
#include "sheet/fence.hpp"
#include "sheet/reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>

namespace lintel::formats {
namespace {

constexpr int mapping_format = 1;
constexpr int lines_before_mapping = 100'000'000;
static_assert(lines_before_mapping > limits::file_bytes);

SourcePosition in_mapping(SourcePosition source) {
    return source ? SourcePosition{source.line + lines_before_mapping, source.column} : source;
}

Value in_mapping(const Value& value) {
    Value moved = value.is_table() ? Value(Table{}) : value.is_list() ? Value(List{}) : value;
    for (const Entry& entry : value.table()) {
        moved.edit_table().append(entry.key, in_mapping(entry.value), in_mapping(entry.key_source));
    }
    for (const Value& item : value.list()) {
        moved.edit_list().push_back(in_mapping(item));
    }
    moved.source = in_mapping(value.source);
    return moved;
}

/// A section's lines come before those of the whole file, and its lists of tables add to them.
void add_section(Table& whole, const Table& section) {
    for (const auto& [key, value, source] : section) {
        Value both = value;
        if (value.is_table() && key != "start" && key != "goal") {
            for (const Entry& entry : whole[key].table()) {
                if (!value.table().contains(entry.key)) {
                    both.edit_table().append(entry.key, entry.value, entry.key_source);
                }
            }
        } else if (!value.list().empty() && value.list().front().is_table() && key != "goal") {
            both.edit_list().insert(both.list().begin(), whole[key].list().begin(), whole[key].list().end());
        }
        whole.set(key, std::move(both));
    }
}

class MappingReader {
public:
    MappingReader(const compile::Catalog& catalog, Diagnostics& faults)
        : catalog_(catalog), faults_(faults), reader_(catalog, {}, faults) {}

    /// The caller finishes the fields.
    Mapping run(document::Fields& fields) && {
        mapping_.layers = legend_of(fields.table("layers"));
        mapping_.tiles = legend_of(fields.table("tiles"));
        mapping_.entities = legend_of(fields.table("entities"));
        read_fields(fields.table("fields"));
        mapping_.floors = fields.texts("floors");
        if (const std::optional<int> empty = fields.choice("empty", {"rock", "floor"})) {
            mapping_.empty = *empty == 0 ? model::Shape::rock : model::Shape::floor;
        }
        mapping_.fills_outside = fields.choice("outside", {"rock", "floor"}) == 0;
        mapping_.two_way_shortcuts = fields.choice("shortcuts", {"one_way", "two_way"}) == 1;
        read_things(fields);
        read_header(fields);
        read_export(fields.table("export"));
        return std::move(mapping_);
    }

private:
    void invalid(SourcePosition source, std::string message, std::string advice) {
        faults_.push_back(
            {.code = "field.invalid", .message = std::move(message), .advice = std::move(advice), .source = source});
    }

    std::optional<Sense> sense_named(std::string_view name) const {
        constexpr auto words =
            std::to_array<std::pair<std::string_view, Sense::Kind>>({{"ignore", Sense::Kind::nothing},
                                                                     {"decoration", Sense::Kind::decoration},
                                                                     {"relay", Sense::Kind::relay},
                                                                     {left_open, Sense::Kind::undecided}});
        const auto* const word = std::ranges::find(words, name, [](const auto& each) { return each.first; });
        return word != words.end() ? Sense{.kind = word->second} : sense_of_name(name, catalog_);
    }

    /// A line that is added at the end of a file lands in its last table.
    bool is_misplaced(const Entry& entry) {
        const bool is_stray = (entry.key == "start" || entry.key == "goal") && entry.value.is_list();
        if (is_stray) {
            invalid(entry.key_source, fmt::format("The {} is inside a table.", entry.key),
                    "Move it to the top of the file, above the first [table].");
        }
        return is_stray;
    }

    Legend legend_of(const Value& table) {
        std::vector<Legend::Line> lines;
        for (const Entry& entry : table.table()) {
            const std::optional<model::Thing> thing = is_misplaced(entry) ? std::nullopt : reader_.thing(entry.value);
            if (!thing) {
                continue;
            }
            std::optional<Sense> sense = sense_named(thing->piece);
            if (!sense) {
                faults_.push_back(sheet::unknown_piece(*thing, catalog_));
                continue;
            }
            sense->fields = entry.value.table();
            sense->fields.erase("piece");
            lines.push_back({entry.key, Selector::parse(entry.key), std::move(*sense), entry.key_source});
        }
        return Legend(std::move(lines));
    }

    void read_fields(const Value& table) {
        for (const Entry& entry : table.table()) {
            if (entry.value.is_text()) {
                mapping_.fields.emplace(entry.key, entry.value);
                mapping_.field_patterns.insert(mapping_.field_patterns.end(), is_pattern(entry.key) ? 1 : 0, entry);
            } else if (!is_misplaced(entry)) {
                invalid(entry.key_source,
                        fmt::format("{} must be mapped to the name of a field, \"props\" or \"ignore\".",
                                    document::quoted(entry.key)),
                        R"(A name with a dot goes in quotes: "Door.key" = "needs".)");
            }
        }
    }

    void read_things(document::Fields& fields) {
        for (const std::string_view piece : {"start", "goal"}) {
            const Value& given = fields.any(piece);
            const bool is_several = !given.list().empty() && (given.list()[0].is_list() || given.list()[0].is_table());
            for (const Value& each :
                 is_several ? std::span(given.list()) : std::span(&given, given.is_null() ? 0 : 1)) {
                Value table = each.is_table() ? each : Value(Table{{"at", each}});
                table.edit_table().set("piece", piece);
                table.source = each.source;
                read_thing(std::move(table));
            }
        }
        for (const Value& table : fields.tables("thing")) {
            read_thing(table);
        }
    }

    void read_thing(Value table) {
        const List at = table["at"].list();
        const auto is_near = [](const Value& each) {
            return each.is_integer() && std::abs(each.number()) < 10'000'000;
        };
        if (at.size() != 3 || !(at[0].is_text() || at[0].integer() >= 1) || !is_near(at[1]) || !is_near(at[2])) {
            invalid(table.source, "A place must be [floor, x, y], in the editor's squares and not in pixels.",
                    R"(Write [1, 4, 7], or for a level of LDtk ["Level_0", 4, 7].)");
            return;
        }
        table.edit_table().erase("at");
        std::optional<model::Thing> thing = reader_.thing(table);
        if (thing && catalog_.find(thing->piece) == nullptr) {
            faults_.push_back(sheet::unknown_piece(*thing, catalog_));
        } else if (thing) {
            thing->at = {at[1].small_integer(), at[2].small_integer()};
            mapping_.things.push_back({std::move(*thing), at[0].small_integer(), at[0].text()});
        }
    }

    void read_header(document::Fields& fields) {
        Value header = Table{};
        for (const std::string_view key : {"starts_with", "settings", "state"}) {
            if (const Value& value = fields.any(key); !value.is_null()) {
                header.edit_table().set(key, value);
            }
        }
        document::Fields own(header, "a mapping", faults_);
        mapping_.header = sheet::read_header(own, faults_);
        mapping_.header.definitions = reader_.definitions(fields);
    }

    void read_export(const Value& table) {
        document::Fields fields(table, "[export]", faults_);
        Mapping::Export& exporting = mapping_.exporting;
        exporting.tile_size = fields.integer("tile_size", 4, 4096);
        exporting.things = fields.text("things").value_or("");
        const Value& tilesets = fields.table("tilesets");
        document::Fields paths(tilesets, "[export.tilesets]", faults_);
        for (const Entry& entry : tilesets.table()) {
            exporting.tilesets[entry.key] = paths.text(entry.key).value_or("");
        }
        for (const Entry& entry : table.table()) {
            const Sense sense = sense_of_name(entry.key, catalog_).value_or(Sense{});
            if (!is_misplaced(entry) && (sense.kind == Sense::Kind::shape || sense.is_terrain())) {
                document::Fields paint(fields.table(entry.key), "a kind of ground", faults_);
                exporting.paints[styleless(entry.key)] = {paint.text("layer").value_or(""),
                                                          paint.text("tile").value_or("")};
                paint.finish();
            }
        }
        fields.finish();
    }

    const compile::Catalog& catalog_;
    Diagnostics& faults_;
    sheet::Reader reader_;
    Mapping mapping_;
};

int guesses_in(std::string_view text) {
    int count = 0;
    for (const std::string_view line : document::split(text, '\n')) {
        count += !line.starts_with('#') && line.find(guess_mark) != std::string_view::npos ? 1 : 0;
    }
    return count;
}

Mapping parse_mapping(std::string_view bytes, std::string_view map_path, const compile::Catalog& catalog) {
    const std::string text = sheet::unfenced(document::decode_text(bytes));
    const Value root = in_mapping(document::parse_toml(text));
    Diagnostics faults;
    document::Fields fields(root, "a mapping", faults);
    document::require_format(fields, mapping_format, "mapping");
    fields.table("check"); // lintel.toml is a mapping too, and these are the program's options
    MappingReader(catalog, faults).run(fields);
    Value whole = root;
    for (const Entry& section : fields.table("maps").table()) {
        document::Fields own(section.value, "a section of [maps]", faults);
        MappingReader(catalog, faults).run(own);
        own.finish();
        if (matches_path(section.key, map_path)) {
            add_section(whole.edit_table(), section.value.table());
        }
    }
    fields.finish();
    if (!faults.empty()) {
        throw Refusal(std::move(faults));
    }
    document::Fields merged(whole, "a mapping", faults);
    Mapping mapping = MappingReader(catalog, faults).run(merged);
    mapping.guesses = guesses_in(text);
    return mapping;
}

void blame_mapping(Diagnostic& fault, const std::string& path) {
    fault.source.line %= lines_before_mapping;
    fault.file = path;
    if (path.empty()) { // a position would be taken for one in the dungeon's own file
        const std::string line = fault.source ? fmt::format(", line {}", fault.source.line) : "";
        fault.message = fmt::format("In the mapping file{}: {}", line, fault.message);
        fault.source = {};
    }
}

} // namespace

void Mapping::claim(Diagnostic& fault) const {
    if (fault.source.line > lines_before_mapping) {
        blame_mapping(fault, path);
    }
}

Mapping read_mapping(const MappingFile& file, std::string_view map_path, const compile::Catalog& catalog) {
    try {
        Mapping mapping = file.bytes.empty() ? Mapping{} : parse_mapping(file.bytes, map_path, catalog);
        mapping.path = file.path;
        return mapping;
    } catch (const Refusal& refusal) {
        Diagnostics faults = refusal.diagnostics();
        for (Diagnostic& fault : faults) {
            blame_mapping(fault, file.path);
        }
        throw Refusal(std::move(faults));
    }
}

} // namespace lintel::formats
