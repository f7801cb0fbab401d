#pragma once

#include "base/random.hpp"
#include "document/text.hpp"
#include "document/toml.hpp"

#include <algorithm>
#include <string>
#include <vector>

namespace lintel::sheet {

/// Types a sheet's tables in a random mix of all the styles that TOML and maps allow, with comments all over.
class Typist {
public:
    explicit Typist(Random& random) : random_(random), indent_(random.pick(std::array{"", "", "  ", "\t"})) {}

    std::string file(const Table& root) {
        std::string text = comment_line() + section(root, "");
        if (random_.chance(1, 6)) {
            text.pop_back();
        } else if (random_.chance(1, 6)) {
            text = "My dungeon:\n\n```toml\n" + text + "```\nThanks!\n";
        }
        if (random_.chance(1, 4)) {
            for (std::size_t at = text.find('\n'); at != std::string::npos; at = text.find('\n', at + 2)) {
                text.insert(at, "\r");
            }
        }
        return (random_.chance(1, 6) ? "\xEF\xBB\xBF" : "") + text;
    }

    std::vector<std::string> comments;

private:
    std::string comment() {
        return comments.emplace_back("# it's [note] \"" + std::to_string(comments.size()) + "\",");
    }
    std::string comment_line() { return random_.chance(1, 5) ? indent_ + comment() + "\n" : ""; }
    std::string line_end() { return random_.chance(1, 5) ? "  " + comment() + "\n" : "\n"; }
    std::string equals() { return random_.pick(std::array{" = ", " = ", "=", "\t=  "}); }

    std::string key(const std::string& name) {
        const bool may_quote = name.find('\'') == std::string::npos && name != "floor" && name != "map";
        return may_quote && random_.chance(1, 8) ? "'" + name + "'" : document::print_toml_key(name);
    }

    std::string text(const std::string& content) {
        const bool has_lines = content.find('\n') != std::string::npos;
        if (content.find('\'') != std::string::npos || random_.chance(1, 3)) {
            return document::print_toml_value(content);
        }
        const bool has_escapes = content.find_first_of("\"\\") != std::string::npos;
        const std::string quotes(has_lines ? 3 : 1, has_escapes || random_.chance(2, 3) ? '\'' : '"');
        return quotes + (has_lines ? "\n" : "") + content + quotes;
    }

    /// The same squares, as people type and paste them.
    Value rows(const std::string& map) {
        const int style = random_.below(8);
        const bool as_list = random_.chance(1, 4);
        std::string whole;
        List list;
        const std::vector<std::string_view> lines = document::split(map, '\n');
        for (std::size_t y = 0; y + 1 < lines.size(); ++y) {
            std::string row(lines[y]);
            if (style == 0) {
                row.insert(0, "\t\t");
            } else if (style == 1 && y + 2 < lines.size()) {
                row.erase(row.find_last_not_of('#') + 1);
                std::fill_n(row.begin(), row.empty() ? 0 : row.find_first_not_of('#'), ' ');
            } else if (style == 2 && row.find("...") != std::string::npos) {
                row.replace(row.find("..."), 3, "…");
            } else if (style == 3) {
                row.clear();
                for (std::string_view rest = lines[y]; !rest.empty();) {
                    row += document::encode_character(document::take_character(rest));
                    row += rest.empty() ? "" : "\t";
                }
            } else if (style == 4) {
                row += "  ";
            }
            whole += row + "\n";
            list.emplace_back(row);
        }
        return as_list ? Value(list) : Value(whole);
    }

    std::string value(const Value& content) {
        if (content.is_text()) {
            return text(content.text());
        }
        std::string out;
        if (content.is_table()) {
            for (const std::string& each : entries(content.table(), "")) {
                out += (out.empty() ? "" : ", ") + each;
            }
            return random_.chance(1, 2) ? "{" + out + "}" : "{ " + out + " }";
        }
        if (!content.is_list()) {
            return (content.integer() > 0 && random_.chance(1, 5) ? "+" : "") + document::print_toml_value(content);
        }
        const int style = random_.below(4);
        for (const Value& item : content.list()) {
            const bool is_last = &item == &content.list().back();
            if (style == 0 || (style == 1 && random_.chance(1, 2))) {
                out += line_end();
                out += comment_line() + "    ";
            }
            out += value(item);
            out += !is_last ? ", " : random_.chance(1, 2) ? "," : "";
        }
        return "[" + out + (style == 0 ? line_end() : "") + "]";
    }

    std::vector<std::string> entries(const Table& table, const std::string& dots) {
        std::vector<std::string> lines;
        for (const Entry& entry : table) {
            const std::string name = dots + key(entry.key);
            if (!entry.value.table().empty() && random_.chance(1, 3)) {
                std::ranges::move(entries(entry.value.table(), name + "."), std::back_inserter(lines));
            } else {
                lines.push_back(name + equals());
                const bool is_map = entry.key == "map" || entry.key == "heights";
                lines.back() += value(is_map ? rows(entry.value.text()) : entry.value);
            }
        }
        return lines;
    }

    std::string section(const Table& table, const std::string& path) {
        Table plain;
        std::string sections;
        for (const Entry& entry : table) {
            const std::string below = path + key(entry.key);
            const List& items = entry.value.list();
            const bool holds_tables = !items.empty() && std::ranges::all_of(items, &Value::is_table);
            if ((!holds_tables && !entry.value.is_table()) || (entry.key != "floor" && random_.chance(1, 2))) {
                plain.append(entry.key, entry.value);
                continue;
            }
            const bool is_single = !holds_tables || (items.size() == 1 && path.empty() && random_.chance(1, 4));
            for (const Value& item : holds_tables ? items : List{entry.value}) {
                const std::string body = section(item.table(), below + ".");
                const bool may_be_implied =
                    !holds_tables && body.starts_with("\n") && body.find('[') != std::string::npos;
                if (!may_be_implied || random_.chance(1, 2)) {
                    sections += "\n" + comment_line() + indent_ + (is_single ? "[" + below + "]" : "[[" + below + "]]");
                    sections += line_end();
                }
                sections += body;
            }
        }
        std::string out;
        for (const std::string& line : entries(plain, "")) {
            out += comment_line() + indent_ + line;
            out += line_end();
        }
        return out + sections;
    }

    Random& random_;
    std::string indent_;
};

} // namespace lintel::sheet
