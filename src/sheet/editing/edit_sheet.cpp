#include "sheet/editing/changes.hpp"
#include "sheet/editing/floor.hpp"
#include "sheet/editing/typed_legend.hpp"
#include "sheet/fence.hpp"
#include "sheet/reader.hpp"
#include "sheet/sheet.hpp"
#include "sheet/tables.hpp"

#include "document/comparing.hpp"
#include "document/toml.hpp"
#include "document/toml_editing.hpp"

#include <algorithm>
#include <array>

namespace lintel::sheet {
namespace {

constexpr std::array<std::string_view, 3> paths_of_sections{"floor.legend", "floor.thing", "floor.room"};

std::set<int> remarked_lines_in(std::string_view text) {
    std::set<int> lines;
    int line = 1;
    std::size_t counted = 0;
    for (const document::Span comment : document::scan_toml(text).comments) {
        const std::string_view between = text.substr(counted, comment.begin - counted);
        line += static_cast<int>(std::ranges::count(between, '\n'));
        lines.insert(document::trimmed(between.substr(between.rfind('\n') + 1)).empty() ? line + 1 : line);
        counted = comment.end;
    }
    return lines;
}

void edit_header(Table& root, const model::Dungeon& before, const model::Dungeon& after) {
    Table old_header = header_of(before);
    Table new_header = header_of(after);
    old_header.erase("settings");
    new_header.erase("settings");
    carry_change(root, old_header, new_header);
    if (before.settings != after.settings) {
        Table settings = root["settings"].table();
        carry_change(settings, table_of(before.settings), table_of(after.settings));
        root.set("settings", std::move(settings));
    }
}

/// What tells each floor from the others, for when one is added or removed.
List summaries_of(const std::vector<model::Floor>& floors) {
    List summaries;
    for (const model::Floor& floor : floors) {
        std::string shapes;
        for (const model::Tile tile : floor.tiles.cells()) {
            shapes += static_cast<char>('0' + static_cast<int>(tile.shape));
        }
        std::vector<std::string> things;
        std::ranges::transform(floor.things, std::back_inserter(things), kind_of);
        std::ranges::sort(things);
        summaries.emplace_back(Table{{"name", floor.name},
                                     {"size", List{floor.tiles.width(), floor.tiles.height()}},
                                     {"shapes", std::move(shapes)},
                                     {"things", List(things.begin(), things.end())}});
    }
    return summaries;
}

/// The quick test that spares most floors all further work. A floor whose things are in another order fails it.
bool is_untouched(const model::Floor& before, const model::Floor& after) {
    const auto same = [](const model::Thing& left, const model::Thing& right) {
        return left.at == right.at && left.side == right.side && left.piece == right.piece &&
               left.fields == right.fields && left.props == right.props;
    };
    return before.name == after.name && before.has_heights == after.has_heights && before.tiles == after.tiles &&
           std::ranges::equal(before.things, after.things, same) &&
           std::ranges::equal(before.terrains, after.terrains, same) &&
           tables_of(before.rooms) == tables_of(after.rooms);
}

/// For each floor of `after`, the one that it was.
document::Alignment align_floors(const std::vector<model::Floor>& before, const std::vector<model::Floor>& after) {
    document::Alignment in_order;
    int changed = 0;
    for (std::size_t index = 0; before.size() == after.size() && index < after.size(); ++index) {
        in_order.emplace_back(index);
        changed += is_untouched(before[index], after[index]) ? 0 : 1;
    }
    return !in_order.empty() && changed <= 1 ? in_order : document::align(summaries_of(before), summaries_of(after));
}

void edit_floors(Table& root, const model::Dungeon& before, const model::Dungeon& after, const TypedFile& file) {
    List written = tables_under(root, "floor");
    List floors(after.floors.size());
    const model::Floor none;
    const document::Alignment alignment = align_floors(before.floors, after.floors);
    for (std::size_t index = 0; index < floors.size(); ++index) {
        const std::optional<std::size_t> old = alignment[index];
        if (old) {
            floors[index] = std::move(written[*old]);
        }
        if (!old || !is_untouched(before.floors[*old], after.floors[index])) {
            edit_floor(floors[index].edit_table(), old ? before.floors[*old] : none, after.floors[index], file);
        }
    }
    set_tables(root, "floor", std::move(floors));
}

List definitions_of(const model::Dungeon& dungeon, std::string_view piece) {
    List tables;
    for (const model::Thing* definition : dungeon.definitions_of(piece)) {
        tables.emplace_back(table_of(*definition, false)).edit_table().erase("piece");
    }
    return tables;
}

void edit_definitions(Table& root, const model::Dungeon& before, const model::Dungeon& after) {
    std::set<std::string_view> done;
    for (const model::Dungeon* dungeon : {&after, &before}) {
        for (const model::Thing& definition : dungeon->definitions) {
            if (const std::string_view piece = definition.piece; done.insert(piece).second) {
                carry_list_change(root, piece, definitions_of(before, piece), definitions_of(after, piece));
            }
        }
    }
}

std::vector<document::Splice> splices_for(std::string_view text, const model::Dungeon& after,
                                          const compile::Catalog& catalog, Diagnostics& faults) {
    const Value root = document::parse_toml(text);
    document::Fields fields(root, "a sheet", faults);
    document::require_format(fields, format, "sheet");
    const model::Dungeon before = Reader(catalog, text, faults).dungeon(fields);
    fields.finish();

    Table changed = root.table();
    edit_header(changed, before, after);
    edit_floors(changed, before, after, {catalog, document::Lines(text), remarked_lines_in(text)});
    edit_definitions(changed, before, after);
    return document::edit_toml(text, root, std::move(changed), paths_of_sections);
}

} // namespace

std::string edit_sheet(std::string_view bytes, const model::Dungeon& dungeon, const compile::Catalog& catalog) {
    const std::string text = unfenced(document::decode_text(bytes));
    Diagnostics faults;
    const std::vector<document::Splice> splices = splices_for(text, dungeon, catalog, faults);
    if (has_errors(faults)) {
        throw Refusal(std::move(faults), Refusal::Blame::content);
    }
    std::string edited = document::spliced_file(bytes, text, splices);
    // The edit is right if the result needs no further one.
    if (!splices.empty() && !splices_for(unfenced(document::decode_text(edited)), dungeon, catalog, faults).empty()) {
        throw Refusal("edit.failed", "The sheet's text cannot be changed in place to hold this dungeon.");
    }
    return edited;
}

} // namespace lintel::sheet
