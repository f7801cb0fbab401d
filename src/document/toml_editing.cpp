#include "document/toml_editing.hpp"

#include "document/comparing.hpp"
#include "document/toml.hpp"
#include "document/toml_page.hpp"
#include "document/toml_strings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace lintel::document {
namespace {

using Form = Syntax::Form;

bool holds_tables(const Value& value) {
    return !value.list().empty() && std::ranges::all_of(value.list(), &Value::is_table);
}

bool has_entries(const Value& value) {
    return std::ranges::any_of(value.table(), [](const Entry& entry) { return !entry.value.is_null(); });
}

/// From the first header or entry of a value to the end of its last, with any strangers that lie between.
Span reach_of(const Syntax& node) {
    Span reach = node.span.end > 0 ? node.span : Span{std::numeric_limits<std::size_t>::max(), 0};
    if (!node.is_inline()) {
        for (const Syntax& child : node.children) {
            const Span inner = reach_of(child);
            reach = {std::min(reach.begin, inner.begin), std::max(reach.end, inner.end)};
        }
    }
    return reach;
}

/// The last `key = value` in a table's braces or under its own header, or else the header.
Span last_entry_of(const Syntax& table) {
    Span last = table.form == Form::section ? table.span : Span{};
    for (const Syntax& child : table.children) {
        if ((child.is_inline() || child.form == Form::dotted) && child.span.end > last.end) {
            last = child.span;
        }
    }
    return last;
}

/// What stands between the commas of a pair of brackets or braces.
void gather_items(const Syntax& node, std::vector<Span>& items) {
    for (const Syntax& child : node.children) {
        if (child.is_inline()) {
            items.push_back(child.span);
        } else {
            gather_items(child, items);
        }
    }
}

/// Otherwise the value's form cannot hold `after`, and it is erased and written anew.
bool can_become(const Syntax& node, const Value& after) {
    switch (node.form) {
    case Form::section:
        return after.is_table() || (holds_tables(after) && reach_of(node).begin == node.span.begin);
    case Form::sections:
        return holds_tables(after);
    case Form::dotted:
    case Form::implied:
        return has_entries(after);
    default:
        return !after.is_null();
    }
}

class TomlEditor {
public:
    TomlEditor(TomlPage& page, std::span<const std::string_view> sections) : page_(page), sections_(sections) {}

    /// Where a value stands.
    struct Scope {
        std::string path;             ///< as in a header
        ItemChanges* items = nullptr; ///< of the nearest brackets or braces round it
        std::size_t line = 0;         ///< where the entry that holds those starts
    };

    void change_table(const Syntax& node, const Value& before, const Value& after, const Scope& scope) {
        std::map<std::string_view, std::pair<const Value*, const Value*>> values;
        const Value absent;
        for (const Entry& entry : before.table()) {
            values[entry.key] = {&entry.value, &absent};
        }
        for (const Entry& entry : after.table()) {
            values[entry.key].second = &entry.value;
        }
        std::set<std::string_view> kept;
        for (const Syntax& child : node.children) {
            const auto [old_value, new_value] = values.at(child.key);
            if (can_become(child, *new_value)) {
                kept.insert(child.key);
                change(child, *old_value, *new_value, {path_to(scope.path, child.key), scope.items, scope.line});
            } else {
                remove(child, scope);
            }
        }
        Table added;
        for (const Entry& entry : after.table()) {
            if (!entry.value.is_null() && !kept.contains(entry.key)) {
                added.append(entry.key, entry.value);
            }
        }
        if (!added.empty()) {
            add_entries(node, added, scope);
        }
    }

private:
    static std::string path_to(const std::string& path, std::string_view key) {
        return (path.empty() ? "" : path + '.') + print_toml_key(key);
    }

    void change(const Syntax& node, const Value& before, const Value& after, const Scope& scope) {
        if (before == after) {
            return;
        }
        if (node.is_inline()) {
            change_inline(node, before, after, scope.items != nullptr ? scope.line : page_.line_start(node.span.begin));
        } else if (node.form == Form::sections) {
            change_sections(node.children, before.list(), after.list(), scope);
        } else if (after.is_table()) {
            change_table(node, before, after, scope);
        } else { // `[floor]` gains a second table, and becomes `[[floor]]`
            if (align({before}, after.list()) != Alignment(after.list().size())) {
                page_.replace(node.span, fmt::format("[{}]", page_.text_of(node.span)), 0);
            }
            change_sections({&node, 1}, {before}, after.list(), scope);
        }
    }

    void change_inline(const Syntax& node, const Value& before, const Value& after, std::size_t line) {
        const Span written{node.content, node.span.end};
        if (before.is_text() && after.is_text()) {
            page_.replace(written, rewrite_toml_string(page_.text_of(written), before.text(), after.text()), line);
            return;
        }
        ItemChanges changes;
        std::vector<Span> items;
        if (before.kind() == after.kind()) {
            gather_items(node, items);
            std::ranges::sort(items, {}, &Span::begin);
        }
        if (!items.empty()) {
            const Scope inside{.items = &changes, .line = line};
            if (after.is_table()) {
                change_table(node, before, after, inside);
            } else {
                change_list(node, before.list(), after.list(), inside);
            }
        }
        if (changes.removed.size() < items.size()) {
            page_.change_items(items, changes, line);
        } else if (fingerprint(before) != fingerprint(after)) { // `nan` is unequal to itself
            page_.replace(written, print_toml_value(after), line);
        }
    }

    void change_list(const Syntax& node, const List& before, const List& after, const Scope& scope) {
        for (const Syntax& item : node.children) {
            scope.items->removed.insert(item.span.begin);
        }
        std::size_t previous = 0;
        const Alignment alignment = align(before, after);
        for (std::size_t index = 0; index < after.size(); ++index) {
            if (const std::optional<std::size_t> old = alignment[index]) {
                previous = node.children[*old].span.begin;
                scope.items->removed.erase(previous);
                change(node.children[*old], before[*old], after[index], scope);
            } else {
                scope.items->added.emplace(previous, print_toml_value(after[index]));
            }
        }
    }

    void change_sections(std::span<const Syntax> nodes, const List& before, const List& after, const Scope& scope) {
        const Alignment alignment = align(before, after);
        std::vector<bool> stays(nodes.size());
        const Syntax* previous = nullptr;
        for (std::size_t index = 0; index < after.size(); ++index) {
            if (const std::optional<std::size_t> old = alignment[index]) {
                stays[*old] = true;
                previous = &nodes[*old];
                change(*previous, before[*old], after[index], scope);
                continue;
            }
            const Syntax& model = previous != nullptr ? *previous : nodes.front();
            const std::string text =
                printed_section("[[" + scope.path + "]]", scope.path, after[index].table(), indents_of(model));
            if (previous != nullptr) {
                page_.insert_sections(page_.line_after_section(reach_of(model).end), '\n' + text);
            } else {
                page_.insert_sections(page_.line_before_section(model.span.begin), text + '\n');
            }
        }
        for (std::size_t index = 0; index < nodes.size(); ++index) {
            if (!stays[index]) {
                remove(nodes[index], scope);
            }
        }
    }

    void remove(const Syntax& node, const Scope& scope) {
        if (node.is_inline() && scope.items != nullptr) {
            scope.items->removed.insert(node.span.begin);
        } else if (node.is_inline() || node.form == Form::section) {
            page_.erase_lines(node.span, node.form == Form::section);
        }
        if (!node.is_inline()) {
            for (const Syntax& child : node.children) {
                remove(child, scope);
            }
        }
    }

    struct Indents {
        std::string_view header;
        std::string_view entry;
    };

    Indents indents_of(const Syntax& section) const {
        return {page_.indent_at(section.span.begin), page_.indent_at(last_entry_of(section).begin)};
    }

    bool is_for_sections(const std::string& path, const Entry& entry) const {
        return (entry.value.is_table() || holds_tables(entry.value)) &&
               (path.empty() || std::ranges::find(sections_, path_to(path, entry.key)) != sections_.end());
    }

    /// Each section has a blank line above it.
    std::string printed_sections(const std::string& parent, const Entry& entry, Indents indents) const {
        const std::string path = path_to(parent, entry.key);
        if (entry.value.is_table()) {
            return '\n' + printed_section('[' + path + ']', path, entry.value.table(), indents);
        }
        std::string text;
        for (const Value& item : entry.value.list()) {
            text += '\n' + printed_section("[[" + path + "]]", path, item.table(), indents);
        }
        return text;
    }

    std::string printed_section(std::string_view header, const std::string& path, const Table& table,
                                Indents indents) const {
        std::string entries = fmt::format("{}{}\n", indents.header, header);
        std::string sections;
        for (const Entry& entry : table) {
            if (is_for_sections(path, entry)) {
                sections += printed_sections(path, entry, indents);
            } else if (!entry.value.is_null()) {
                entries.append(indents.entry).append(print_toml_entry(entry.key, entry.value));
            }
        }
        return entries + sections;
    }

    void add_entries(const Syntax& node, const Table& added, const Scope& scope) {
        if (node.form == Form::implied) {
            const std::string text = printed_section('[' + scope.path + ']', scope.path, added, {});
            page_.insert_sections(page_.line_after_section(reach_of(node).end), '\n' + text);
            return;
        }
        const bool is_dotted = node.form == Form::dotted;
        const std::string_view dots = is_dotted ? page_.text_of({node.span.begin, node.content}) : "";
        const Span last = is_dotted ? node.span : last_entry_of(node);
        for (const Entry& entry : added) {
            if (scope.items != nullptr) {
                scope.items->added.emplace(last.begin, fmt::format("{}{} = {}", dots, print_toml_key(entry.key),
                                                                   print_toml_value(entry.value)));
            } else if (!is_dotted && is_for_sections(scope.path, entry)) {
                add_sections(node, entry, scope);
            } else {
                page_.insert_entries(
                    last.end > 0 ? page_.next_line(last.end) : page_.first_line(),
                    fmt::format("{}{}{}", page_.indent_at(last.begin), dots, print_toml_entry(entry.key, entry.value)));
            }
        }
    }

    /// A table goes right under its parent's own entries, and a list of tables after all that the parent holds.
    void add_sections(const Syntax& parent, const Entry& entry, const Scope& scope) {
        const std::size_t end = entry.value.is_table() ? last_entry_of(parent).end : reach_of(parent).end;
        const std::string_view indent = page_.indent_at(last_entry_of(parent).begin);
        const std::string text = printed_sections(scope.path, entry, {indent, indent});
        if (end > 0) {
            const std::size_t line = page_.line_after_section(end);
            page_.insert_sections(line, page_.is_blank_line(line) ? text : text + '\n');
        } else {
            page_.insert_sections(page_.first_line(), text.substr(1) + '\n');
        }
    }

    TomlPage& page_;
    std::span<const std::string_view> sections_;
};

} // namespace

std::vector<Splice> edit_toml(std::string_view text, const Value& before, const Value& after,
                              std::span<const std::string_view> sections) {
    if (before == after) {
        return {};
    }
    TomlSyntax syntax = scan_toml(text);
    TomlPage page(text, std::move(syntax.comments));
    TomlEditor(page, sections).change_table(syntax.root, before, after, {});
    return page.finish();
}

} // namespace lintel::document
