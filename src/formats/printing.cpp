#include "formats/printing.hpp"

#include "base/limits.hpp"
#include "document/json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace lintel::formats {
namespace {

/// Takes a value's rough width from `room`, and stops as soon as that runs out.
bool fits_in(const Value& value, int& room) {
    room -= 4 + static_cast<int>(std::min<std::size_t>(value.text().size(), 1000));
    const auto item_fits = [&](const Value& item) { return fits_in(item, room); };
    const auto entry_fits = [&](const Entry& entry) {
        room -= static_cast<int>(std::min<std::size_t>(entry.key.size(), 1000));
        return fits_in(entry.value, room);
    };
    return room >= 0 && std::ranges::all_of(value.list(), item_fits) && std::ranges::all_of(value.table(), entry_fits);
}

void append_readably(std::string& out, const Value& value, std::size_t depth) {
    int room = 160;
    const bool is_rows = value.list().size() > 2 && std::ranges::all_of(value.list(), [](const Value& row) {
                             return row.text().starts_with('#');
                         });
    if (!is_rows &&
        (fits_in(value, room) || (!value.is_table() && std::ranges::all_of(value.list(), &Value::is_number)))) {
        document::append_json(out, value);
        return;
    }
    const char* separator = value.is_list() ? "[\n" : "{\n";
    for (const Value& item : value.list()) {
        out.append(std::exchange(separator, ",\n")).append(depth + 1, ' ');
        append_readably(out, item, depth + 1);
    }
    for (const Entry& entry : value.table()) {
        out.append(std::exchange(separator, ",\n")).append(depth + 1, ' ');
        document::append_json_text(out, entry.key);
        out += ": ";
        append_readably(out, entry.value, depth + 1);
    }
    out.append("\n").append(depth, ' ') += value.is_list() ? ']' : '}';
}

} // namespace

std::string print_readably(const Value& document, Diagnostics& losses) {
    PrintedTable printed;
    for (const Entry& entry : document.table()) {
        printed.add(entry.key, entry.value);
    }
    return std::move(printed).finish(losses);
}

void PrintedList::add(const Value& item) {
    items_ += items_.empty() ? "\n  " : ",\n  ";
    append_readably(items_, item, 2);
}

void PrintedTable::add_key(std::string_view key) {
    text_ += text_.size() == 1 ? "\n " : ",\n ";
    document::append_json_text(text_, key);
    text_ += ": ";
}

void PrintedTable::add(std::string_view key, const Value& value) {
    add_key(key);
    append_readably(text_, value, 1);
}

void PrintedTable::add(std::string_view key, PrintedList list) {
    add_key(key);
    const std::string items = std::move(list.items_);
    text_.append("[").append(items).append(items.empty() ? "]" : "\n ]");
}

std::string PrintedTable::finish(Diagnostics& losses) && {
    text_ += "\n}\n";
    if (text_.size() > limits::file_bytes) {
        losses.push_back({.code = "export.large",
                          .severity = Severity::warning,
                          .message = fmt::format("The file is over the limit of {} MiB, so Lintel cannot read it back.",
                                                 limits::file_bytes >> 20U)});
    }
    return std::move(text_);
}

} // namespace lintel::formats
