#include "document/toml_page.hpp"

#include "document/text.hpp"

#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>

namespace lintel::document {

std::size_t TomlPage::line_start(std::size_t offset) const {
    return text_.substr(0, offset).rfind('\n') + 1;
}

std::size_t TomlPage::next_line(std::size_t offset) const {
    return std::min(text_.find('\n', offset), text_.size() - 1) + 1;
}

std::string_view TomlPage::indent_at(std::size_t offset) const {
    const std::string_view line = text_.substr(line_start(offset));
    return line.substr(0, line.find_first_not_of(" \t"));
}

bool TomlPage::is_blank_line(std::size_t line) const {
    return trimmed(text_of({line, next_line(line)})).empty();
}

bool TomlPage::is_comment_line(std::size_t line) const {
    return std::ranges::binary_search(comments_, line + indent_at(line).size(), {}, &Span::begin);
}

std::size_t TomlPage::line_after_section(std::size_t offset) const {
    std::size_t line = next_line(offset);
    while (line < text_.size() && is_comment_line(line)) {
        line = next_line(line);
    }
    // Comments with no blank line below them are about the next header.
    return is_blank_line(line) ? line : next_line(offset);
}

std::size_t TomlPage::line_before_section(std::size_t offset) const {
    std::size_t line = line_start(offset);
    while (line > first_line() && is_comment_line(line_start(line - 1))) {
        line = line_start(line - 1);
    }
    return line;
}

std::size_t TomlPage::first_line() const {
    std::size_t line = line_start(text_.find_first_not_of(" \t\n"));
    while (line < text_.size() && is_comment_line(line)) {
        line = next_line(line);
    }
    return line;
}

std::string TomlPage::comments_in(Span span, std::string_view indent) const {
    std::string lines;
    for (auto comment = std::ranges::lower_bound(comments_, span.begin, {}, &Span::begin);
         comment != comments_.end() && comment->begin < span.end; ++comment) {
        lines.append(indent).append(text_of(*comment)) += '\n';
    }
    return lines;
}

void TomlPage::replace(Span span, std::string_view text, std::size_t shelter) {
    if (std::string comments = comments_in(span, indent_at(shelter)); !comments.empty()) {
        add({shelter, shelter}, std::move(comments), Rank::sections);
    }
    // A map of many rows keeps the bytes, and so the line ends, of the rows before and after the change.
    for (; span.begin < span.end && !text.empty() && text_[span.begin] == text.front(); ++span.begin) {
        text.remove_prefix(1);
    }
    for (; span.begin < span.end && !text.empty() && text_[span.end - 1] == text.back(); --span.end) {
        text.remove_suffix(1);
    }
    if (span.begin < span.end || !text.empty()) {
        add(span, std::string(text), Rank::within_line);
    }
}

void TomlPage::erase_lines(Span span, bool with_blank_above) {
    Span lines{line_start(span.begin), next_line(span.end)};
    std::string comments = comments_in(lines, indent_at(span.begin));
    if (with_blank_above && comments.empty() && lines.begin > first_line()) {
        const std::size_t above = line_start(lines.begin - 1);
        lines.begin = is_blank_line(above) ? above : lines.begin;
    }
    add(lines, std::move(comments), Rank::erasure);
}

/// Nothing shares the item's lines but its comma and a comment.
bool TomlPage::stands_alone(Span item) const {
    std::string_view after = trimmed(text_of({item.end, next_line(item.end)}));
    const bool has_comma = after.starts_with(',');
    after = trimmed(after.substr(has_comma ? 1 : 0));
    if (line_start(item.begin) + indent_at(item.begin).size() != item.begin || (!after.empty() && after[0] != '#')) {
        return false;
    }
    std::size_t next = item.end;
    while (text_[next = text_.find_first_not_of(" \t\n", next)] == '#') {
        next = next_line(next);
    }
    return has_comma || text_[next] != ',';
}

void TomlPage::change_items(const std::vector<Span>& items, const ItemChanges& changes, std::size_t shelter) {
    if (std::ranges::all_of(items, [&](Span item) { return stands_alone(item); })) {
        change_stacked_items(items, changes);
    } else {
        change_running_items(items, changes, shelter);
    }
}

void TomlPage::change_stacked_items(const std::vector<Span>& items, const ItemChanges& changes) {
    const auto add_lines = [&](std::size_t after, Span beside, std::size_t line) {
        for (auto [added, end] = changes.added.equal_range(after); added != end; ++added) {
            insert_entries(line, std::string(indent_at(beside.begin)) + added->second + ",\n");
        }
    };
    add_lines(0, items.front(), line_start(items.front().begin));
    for (const Span item : items) {
        const bool has_comma = trimmed(text_of({item.end, next_line(item.end)})).starts_with(',');
        if (changes.removed.contains(item.begin)) {
            erase_lines(item);
        } else if (!has_comma && changes.added.contains(item.begin)) {
            add({item.end, item.end}, ",", Rank::within_line);
        }
        add_lines(item.begin, item, next_line(item.end));
    }
}

void TomlPage::change_running_items(const std::vector<Span>& items, const ItemChanges& changes, std::size_t shelter) {
    const std::string_view gap = items.size() > 1 ? text_of({items[0].end, items[1].begin}) : ", ";
    const std::string separator(gap.find('#') == std::string_view::npos ? gap : ", ");

    std::optional<Span> last_kept;
    std::optional<std::size_t> removed_from;
    std::string arrivals; // new items that wait for the next item that stays
    const auto gather = [&](std::size_t after) {
        for (auto [added, end] = changes.added.equal_range(after); added != end; ++added) {
            arrivals += added->second + separator;
        }
    };
    gather(0);
    for (const Span item : items) {
        if (changes.removed.contains(item.begin)) {
            removed_from = removed_from.value_or(item.begin);
        } else {
            replace({removed_from.value_or(item.begin), item.begin}, std::exchange(arrivals, {}), shelter);
            removed_from.reset();
            last_kept = item;
        }
        gather(item.begin);
    }
    const std::string tail = (separator + arrivals).substr(0, arrivals.size());
    replace({last_kept.value().end, items.back().end}, tail, shelter);
}

std::vector<Splice> TomlPage::finish() {
    const auto adds_lines_at_end = [&](const RankedSplice& each) {
        return each.splice.span.begin == text_.size() && each.rank != Rank::within_line;
    };
    if (!text_.empty() && !text_.ends_with('\n') && std::ranges::any_of(splices_, adds_lines_at_end)) {
        add({text_.size(), text_.size()}, "\n", Rank::last_line_end);
    }
    std::ranges::stable_sort(splices_, {}, [](const RankedSplice& each) {
        const Span span = each.splice.span;
        return std::tuple(span.begin, span.end > span.begin, each.rank);
    });
    std::vector<Splice> splices;
    splices.reserve(splices_.size());
    for (RankedSplice& each : splices_) {
        // An insertion between an erased header and the blank line above it moves to the end of the two.
        const std::size_t free = splices.empty() ? 0 : splices.back().span.end;
        const Span span = each.splice.span;
        splices.push_back({{std::max(span.begin, free), std::max(span.end, free)}, std::move(each.splice.text)});
    }
    return splices;
}

} // namespace lintel::document
