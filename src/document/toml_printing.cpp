#include "document/toml.hpp"

#include "document/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::document {
namespace {

constexpr std::size_t comfortable_width = 100;

void append_escaped(std::string& out, std::string_view text, bool keep_line_ends) {
    while (!text.empty()) {
        const char32_t character = take_character(text);
        if (character == '"' || character == '\\') {
            (out += '\\') += static_cast<char>(character);
        } else if (character == '\n') {
            out += keep_line_ends ? "\n" : "\\n";
        } else if (character == '\t') {
            out += "\\t";
        } else if (character < 0x20 || character == 0x7F) {
            out += fmt::format("\\u{:04X}", static_cast<std::uint32_t>(character));
        } else if (character < 0x80) {
            out += static_cast<char>(character);
        } else {
            out += encode_character(character);
        }
    }
}

void append_quoted(std::string& out, std::string_view text) {
    out += '"';
    append_escaped(out, text, false);
    out += '"';
}

/// Whether the text can stand between ''' and ''' just as it is.
bool is_literal(std::string_view text) {
    if (text.find("'''") != std::string_view::npos || text.ends_with('\'')) {
        return false;
    }
    while (!text.empty()) {
        const char32_t character = take_character(text);
        if ((character < 0x20 && character != '\n') || character == 0x7F || character == replacement_character) {
            return false;
        }
    }
    return true;
}

void append_value(std::string& out, const Value& value);

void append_inline_table(std::string& out, const Table& table) {
    bool first = true;
    for (const Entry& entry : table) {
        if (!entry.value.is_null()) {
            out.append(first ? "{ " : ", ").append(print_toml_key(entry.key)).append(" = ");
            append_value(out, entry.value);
            first = false;
        }
    }
    out += first ? "{}" : " }";
}

void append_value(std::string& out, const Value& value) {
    switch (value.kind()) {
    case Value::Kind::boolean:
        out += value.boolean() ? "true" : "false";
        break;
    case Value::Kind::integer:
        out += std::to_string(value.integer());
        break;
    case Value::Kind::decimal: {
        const std::string digits = fmt::format("{}", value.number());
        out.append(digits).append(digits.find_first_of(".en") == std::string::npos ? ".0" : "");
        break;
    }
    case Value::Kind::text:
        append_quoted(out, value.text());
        break;
    case Value::Kind::timestamp:
        out += value.text();
        break;
    case Value::Kind::list:
        out += '[';
        for (const Value& item : value.list()) {
            out += &item == value.list().data() ? "" : ", ";
            append_value(out, item);
        }
        out += ']';
        break;
    case Value::Kind::null:
    case Value::Kind::table:
        append_inline_table(out, value.table());
        break;
    }
}

/// Lists and tables get a line each; plain values fill the lines.
std::string spread_list(const List& items) {
    std::string out = "[";
    std::size_t width = comfortable_width;
    for (const Value& item : items) {
        const std::string text = print_toml_value(item);
        if (item.is_table() || width + text.size() + 2 > comfortable_width) {
            out += "\n ";
            width = 1;
        }
        out.append(" ").append(text) += ',';
        width += text.size() + 2;
    }
    return out + "\n]";
}

bool is_list_of_tables(const Value& value) {
    return !value.list().empty() && std::ranges::all_of(value.list(), &Value::is_table);
}

void append_entries(std::string& out, const Table& table) {
    for (const Entry& entry : table) {
        out += print_toml_entry(entry.key, entry.value);
    }
}

} // namespace

std::string print_toml_key(std::string_view key) {
    const auto is_bare = [](char each) {
        return (each >= 'a' && each <= 'z') || (each >= 'A' && each <= 'Z') || (each >= '0' && each <= '9') ||
               each == '_' || each == '-';
    };
    if (!key.empty() && std::ranges::all_of(key, is_bare)) {
        return std::string(key);
    }
    std::string out;
    append_quoted(out, key);
    return out;
}

std::string print_toml_value(const Value& value) {
    std::string out;
    append_value(out, value);
    return out;
}

std::string print_toml_entry(std::string_view key, const Value& value) {
    if (value.is_null()) {
        return {};
    }
    std::string out = print_toml_key(key) + " = ";
    if (value.is_text() && value.text().find('\n') != std::string::npos) {
        if (is_literal(value.text())) {
            return out + "'''\n" + value.text() + "'''\n";
        }
        out += "\"\"\"\n";
        append_escaped(out, value.text(), true);
        return out + "\"\"\"\n";
    }
    const std::string line = print_toml_value(value);
    const bool spread = !value.list().empty() && out.size() + line.size() > comfortable_width;
    return out + (spread ? spread_list(value.list()) : line) + '\n';
}

std::string print_toml(const Table& table) {
    std::string plain;
    std::string sections;
    for (const Entry& entry : table) {
        if (entry.value.is_table()) {
            sections += fmt::format("\n[{}]\n", print_toml_key(entry.key));
            append_entries(sections, entry.value.table());
        } else if (is_list_of_tables(entry.value)) {
            for (const Value& item : entry.value.list()) {
                sections += fmt::format("\n[[{}]]\n", print_toml_key(entry.key));
                append_entries(sections, item.table());
            }
        } else {
            plain += print_toml_entry(entry.key, entry.value);
        }
    }
    return plain + sections.substr(plain.empty() && !sections.empty() ? 1 : 0);
}

} // namespace lintel::document
