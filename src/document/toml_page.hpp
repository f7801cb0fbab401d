#pragma once

#include "document/splice.hpp"
#include "document/toml_syntax.hpp"

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace lintel::document {

/// Changes to the items between one pair of brackets or braces. An item is known by the offset where it starts.
struct ItemChanges {
    std::set<std::size_t> removed;
    /// Each new item, by the item that it follows, or by 0 to come first.
    std::multimap<std::size_t, std::string> added;
};

/// The lines, commas and comments of a TOML text, and the splices made in it so far. No change deletes a comment.
class TomlPage {
public:
    TomlPage(std::string_view text, std::vector<Span> comments) : text_(text), comments_(std::move(comments)) {}

    std::string_view text_of(Span span) const { return text_.substr(span.begin, span.end - span.begin); }
    std::string_view indent_at(std::size_t offset) const;
    std::size_t line_start(std::size_t offset) const;
    std::size_t next_line(std::size_t offset) const;
    bool is_blank_line(std::size_t line) const;
    /// The line for a new section after the one that ends at `offset`: past the comments that trail that one.
    std::size_t line_after_section(std::size_t offset) const;
    /// The line for a new section before the header at `offset`: above the comments that lead up to that header.
    std::size_t line_before_section(std::size_t offset) const;
    /// The line for the first entry of a file that has none above its sections: below an opening comment.
    std::size_t first_line() const;

    /// Comments inside the span move to the line `shelter`, which must be one between two entries.
    void replace(Span span, std::string_view text, std::size_t shelter);
    /// Erases the lines of an entry or a header. Its comments stay where it was.
    void erase_lines(Span span, bool with_blank_above = false);
    /// At one line, new entries come before new sections, which would otherwise take them in.
    void insert_entries(std::size_t line, std::string text) { add({line, line}, std::move(text), Rank::entries); }
    void insert_sections(std::size_t line, std::string text) { add({line, line}, std::move(text), Rank::sections); }
    /// At least one of the items, which are in order, must stay.
    void change_items(const std::vector<Span>& items, const ItemChanges& changes, std::size_t shelter);

    std::vector<Splice> finish();

private:
    enum class Rank { within_line, last_line_end, entries, sections, erasure };

    struct RankedSplice {
        Splice splice;
        Rank rank;
    };

    void add(Span span, std::string text, Rank rank) { splices_.push_back({{span, std::move(text)}, rank}); }
    /// Each on a line of its own.
    std::string comments_in(Span span, std::string_view indent) const;
    bool is_comment_line(std::size_t line) const;
    bool stands_alone(Span item) const;
    void change_stacked_items(const std::vector<Span>& items, const ItemChanges& changes);
    void change_running_items(const std::vector<Span>& items, const ItemChanges& changes, std::size_t shelter);

    std::string_view text_;
    std::vector<Span> comments_;
    std::vector<RankedSplice> splices_;
};

} // namespace lintel::document
