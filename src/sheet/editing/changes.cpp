#include "sheet/editing/changes.hpp"

#include "document/comparing.hpp"

namespace lintel::sheet {

void carry_change(Table& written, const Table& before, const Table& after) {
    for (const Entry& entry : before) {
        if (after[entry.key].is_null()) {
            written.erase(entry.key);
        }
    }
    for (const Entry& entry : after) {
        if (!entry.value.is_null() && entry.value != before[entry.key]) {
            written.set(entry.key, entry.value);
        }
    }
}

List tables_under(const Table& parent, std::string_view key) {
    return parent[key].is_table() ? List{parent[key]} : parent[key].list();
}

void set_tables(Table& parent, std::string_view key, List tables) {
    if (tables.size() == 1 && parent[key].is_table()) {
        parent.set(key, std::move(tables.front()));
    } else if (!tables.empty()) {
        parent.set(key, std::move(tables));
    } else if (parent[key].is_table() || !parent[key].list().empty()) {
        parent.erase(key);
    }
}

void carry_list_change(Table& parent, std::string_view key, const List& before, const List& after) {
    List written = tables_under(parent, key);
    List tables = after;
    const document::Alignment alignment = document::align(before, after);
    for (std::size_t index = 0; index < after.size(); ++index) {
        if (const std::optional<std::size_t> old = alignment[index]) {
            tables[index] = std::move(written.at(*old));
            carry_change(tables[index].edit_table(), before[*old].table(), after[index].table());
        }
    }
    set_tables(parent, key, std::move(tables));
}

} // namespace lintel::sheet
