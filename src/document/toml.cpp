#include "document/toml.hpp"

#include "base/limits.hpp"
#include "document/text.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

namespace lintel::document {
namespace {

[[noreturn]] void refuse_toml_nesting(SourcePosition source) {
    throw Refusal("limit.nesting", fmt::format("The nesting is over the limit of {} deep.", limits::nesting), source);
}

/// A pass over all that lies outside strings and comments, for what the parser must never meet: it recurses without
/// bound over dotted keys, and it has no names for the characters that phones and word processors put in.
class Screening {
public:
    explicit Screening(std::string_view text) : text_(text) {}

    void run() {
        while (at_ < text_.size()) {
            const char next = text_[at_];
            if (next == '#') {
                at_ = text_.find('\n', at_);
            } else if (next == '"' || next == '\'') {
                skip_string(next);
            } else if (static_cast<unsigned char>(next) >= 0x80) {
                refuse_stray_character();
            } else {
                follow_nesting(next);
                ++at_;
            }
        }
    }

private:
    void skip_string(char quote) {
        const bool spans_lines = text_.substr(at_).starts_with(std::string(3, quote));
        const std::string end(spans_lines ? 3 : 1, quote);
        at_ += end.size();
        while (at_ < text_.size() && !text_.substr(at_).starts_with(end) && (spans_lines || text_[at_] != '\n')) {
            at_ += quote == '"' && text_[at_] == '\\' ? 2 : 1;
        }
        // Up to two more quotes before the end belong to a long string.
        for (int left = spans_lines ? 5 : 1; left > 0 && at_ < text_.size() && text_[at_] == quote; --left) {
            ++at_;
        }
    }

    void follow_nesting(char next) {
        if (next == '.') {
            ++dots_;
        } else if (next == '[' || next == '{') {
            depths_.push_back(depths_.back() + dots_ + 1);
            dots_ = 0;
        } else if (next == ']' || next == '}' || next == ',' || next == '\n') {
            dots_ = 0;
            if ((next == ']' || next == '}') && depths_.size() > 1) {
                depths_.pop_back();
            }
        }
        // This count is rough. The exact one is made on the parsed tree.
        if (depths_.back() + dots_ > limits::nesting + 1) {
            refuse_toml_nesting(position_of(text_, at_));
        }
    }

    [[noreturn]] void refuse_stray_character() const {
        std::string_view rest = text_.substr(at_);
        const std::string name = describe_character(take_character(rest));
        const bool is_curly = name.starts_with("a curly");
        throw Refusal({{.code = "file.syntax",
                        .message = fmt::format("This is not valid TOML: {} stands outside straight quotes.", name),
                        .advice = is_curly ? "Type straight quotes (\" or '), and turn off smart punctuation."
                                  : name.starts_with('"') ? "Put the key or the text in straight quotes."
                                                          : "Delete it, or type the plain character in its place.",
                        .source = position_of(text_, at_)}});
    }

    std::string_view text_;
    std::size_t at_ = 0;
    std::vector<int> depths_{0};
    int dots_ = 0;
};

SourcePosition start_of(const toml::source_region& region) {
    return {static_cast<int>(region.begin.line), static_cast<int>(region.begin.column)};
}

Value value_of(const toml::node& node, int depth);

Table table_of(const toml::table& parsed, int depth) {
    std::vector<std::pair<const toml::key*, const toml::node*>> entries;
    entries.reserve(parsed.size());
    for (const auto& [key, node] : parsed) {
        entries.emplace_back(&key, &node);
    }
    std::stable_sort(entries.begin(), entries.end(), [](const auto& left, const auto& right) {
        return left.first->source().begin < right.first->source().begin;
    });
    Table table;
    table.reserve(entries.size());
    for (const auto& [key, node] : entries) {
        table.append(std::string(key->str()), value_of(*node, depth), start_of(key->source()));
    }
    return table;
}

template <typename Moment>
Timestamp timestamp_of(const toml::node& node) {
    std::ostringstream text;
    text << node.as<Moment>()->get();
    return {text.str()};
}

Value content_of(const toml::node& node, int depth) {
    switch (node.type()) {
    case toml::node_type::table:
        return table_of(*node.as_table(), depth + 1);
    case toml::node_type::array: {
        List items;
        items.reserve(node.as_array()->size());
        for (const toml::node& item : *node.as_array()) {
            items.push_back(value_of(item, depth + 1));
        }
        return items;
    }
    case toml::node_type::string:
        return node.as_string()->get();
    case toml::node_type::integer:
        return node.as_integer()->get();
    case toml::node_type::floating_point:
        return node.as_floating_point()->get();
    case toml::node_type::boolean:
        return node.as_boolean()->get();
    case toml::node_type::date:
        return timestamp_of<toml::date>(node);
    case toml::node_type::time:
        return timestamp_of<toml::time>(node);
    case toml::node_type::date_time:
        return timestamp_of<toml::date_time>(node);
    case toml::node_type::none:
        break;
    }
    return {};
}

Value value_of(const toml::node& node, int depth) {
    if (depth >= limits::nesting && !node.is_value()) {
        refuse_toml_nesting(start_of(node.source()));
    }
    Value value = content_of(node, depth);
    value.source = start_of(node.source());
    return value;
}

/// What most often lies behind the parser's complaint.
std::string_view advice_for(std::string_view cause, std::string_view line) {
    const auto says = [&](std::string_view words) { return cause.find(words) != std::string_view::npos; };
    if (line.find("”") != std::string_view::npos || line.find("’") != std::string_view::npos) {
        return "A curly quote does not end text: type a straight one.";
    }
    if (says("string") && says("end-of-file")) {
        return "Close the text with the quotes that opened it.";
    }
    if (says("escape sequence")) {
        return "Text with a backslash goes in single quotes, and a map between ''' and '''.";
    }
    if (says("value type") || says("boolean") || says("floating-point")) {
        return "Text goes in quotes; true and false are in lower case.";
    }
    if (says("parsing key")) {
        return "Write key = value, with quotes round a key that is not letters and digits.";
    }
    if (says("inline table")) {
        return "A table in braces stays on one line, with commas between its fields and none after the last.";
    }
    return {};
}

} // namespace

Value parse_toml(std::string_view text) {
    Screening(text).run();
    try {
        return value_of(toml::parse(text), 0);
    } catch (const toml::parse_error& error) {
        const SourcePosition source = start_of(error.source());
        std::string_view cause = error.description();
        const std::string_view advice = advice_for(cause, Lines(text)[source.line]);
        if (const std::size_t colon = cause.find(": "); colon != std::string_view::npos) {
            cause.remove_prefix(colon + 2);
        }
        throw Refusal({{.code = "file.syntax",
                        .message = fmt::format("This is not valid TOML: {}.", cause),
                        .advice = std::string(advice),
                        .source = source}});
    }
}

} // namespace lintel::document
