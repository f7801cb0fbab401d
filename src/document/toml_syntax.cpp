#include "document/toml_syntax.hpp"

#include "document/text.hpp"
#include "document/toml.hpp"

#include <algorithm>

namespace lintel::document {
namespace {

/// The parser has already judged the text, so this only finds where each part starts and ends.
class SyntaxScanner {
public:
    explicit SyntaxScanner(std::string_view text) : text_(text) {}

    TomlSyntax run() {
        Syntax* section = &result_.root;
        while (skip_blanks() != 0) {
            if (next() == '[') {
                section = &scan_header();
            } else {
                scan_entry(*section);
            }
        }
        return std::move(result_);
    }

private:
    using Form = Syntax::Form;

    struct Key {
        std::string name;
        std::size_t begin = 0;
    };

    char next() const { return at_ < text_.size() ? text_[at_] : '\0'; }
    void skip_to(std::string_view stops) { at_ = std::min(text_.find_first_of(stops, at_), text_.size()); }

    /// Skips spaces, line ends, commas and comments, and gives the character after them.
    char skip_blanks() {
        while (true) {
            at_ = std::min(text_.find_first_not_of(" \t\r\n,", at_), text_.size());
            if (next() != '#') {
                return next();
            }
            const std::size_t begin = at_;
            skip_to("\n");
            result_.comments.push_back({begin, at_});
        }
    }

    void skip_string() {
        const char quote = next();
        const bool is_long = text_.substr(at_).starts_with(std::string(3, quote));
        const std::string end(is_long ? 3 : 1, quote);
        at_ += end.size();
        while (at_ < text_.size() && !text_.substr(at_).starts_with(end)) {
            at_ += quote == '"' && next() == '\\' ? 2 : 1;
        }
        at_ += end.size();
        while (is_long && next() == quote) { // a long string may end in quotes of its own
            ++at_;
        }
    }

    std::vector<Key> scan_keys() {
        std::vector<Key> keys;
        while (true) {
            const char first = skip_blanks();
            const std::size_t begin = at_;
            if (first == '"' || first == '\'') {
                skip_string();
                const std::string quoted_key(text_.substr(begin, at_ - begin));
                keys.push_back({parse_toml("key = " + quoted_key)["key"].text(), begin});
            } else {
                skip_to(" \t.=]");
                keys.push_back({std::string(text_.substr(begin, at_ - begin)), begin});
            }
            if (skip_blanks() != '.') {
                return keys;
            }
            ++at_;
        }
    }

    static Syntax& child_of(Syntax& table, const std::string& key, Form form_if_new) {
        const auto found = std::ranges::find(table.children.rbegin(), table.children.rend(), key, &Syntax::key);
        return found != table.children.rend() ? *found
                                              : table.children.emplace_back(Syntax{.form = form_if_new, .key = key});
    }

    Syntax& scan_header() {
        const std::size_t begin = at_;
        const bool is_item = text_.substr(at_).starts_with("[[");
        at_ += is_item ? 2 : 1;
        const std::vector<Key> keys = scan_keys();
        at_ += is_item ? 2 : 1;

        Syntax* node = &result_.root;
        for (const Key& key : keys) {
            node = &child_of(node->form == Form::sections ? node->children.back() : *node, key.name, Form::implied);
        }
        if (is_item) {
            node->form = Form::sections;
            node = &node->children.emplace_back();
        }
        node->form = Form::section;
        node->span = {begin, at_};
        return *node;
    }

    void scan_entry(Syntax& table) {
        const std::vector<Key> keys = scan_keys();
        ++at_; // the `=`
        skip_blanks();
        Syntax value = scan_value();
        value.key = keys.back().name;
        value.span.begin = keys.front().begin;

        Syntax* parent = &table;
        for (std::size_t index = 0; index + 1 < keys.size(); ++index) {
            parent = &child_of(*parent, keys[index].name, Form::dotted);
            parent->form = Form::dotted;
            parent->span = value.span;
            parent->content = keys[index + 1].begin;
        }
        parent->children.push_back(std::move(value));
    }

    Syntax scan_value() {
        Syntax value{.form = Form::scalar, .span = {at_, at_}, .content = at_};
        if (next() == '[') {
            value.form = Form::brackets;
            for (++at_; skip_blanks() != ']';) {
                value.children.push_back(scan_value());
            }
            ++at_;
        } else if (next() == '{') {
            value.form = Form::braces;
            for (++at_; skip_blanks() != '}';) {
                scan_entry(value);
            }
            ++at_;
        } else if (next() == '"' || next() == '\'') {
            skip_string();
        } else {
            skip_to(",]}#\n"); // not to a space, which a date and time may hold
            at_ = value.content + trimmed(text_.substr(value.content, at_ - value.content)).size();
        }
        value.span.end = at_;
        return value;
    }

    std::string_view text_;
    std::size_t at_ = 0;
    TomlSyntax result_;
};

} // namespace

TomlSyntax scan_toml(std::string_view text) {
    return SyntaxScanner(text).run();
}

} // namespace lintel::document
