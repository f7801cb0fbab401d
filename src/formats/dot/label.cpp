#include "formats/dot/label.hpp"

#include "base/limits.hpp"
#include "base/words.hpp"
#include "document/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

namespace lintel::formats::dot {
namespace {

bool is_ascii_word_character(char32_t each) {
    return (each >= '0' && each <= '9') || (each >= 'a' && each <= 'z') || (each >= 'A' && each <= 'Z');
}

/// Bold, italic and the like go on with the same word. Every other element is a line, a cell or a picture.
bool is_inline_element(std::string_view tag) {
    constexpr auto inline_elements = std::to_array<std::string_view>({"b", "i", "u", "o", "s", "sub", "sup", "font"});
    tag.remove_prefix(tag.starts_with('/') ? 1 : 0);
    return std::ranges::count(inline_elements, lower_case(tag.substr(0, tag.find_first_of(" \t\n")))) > 0;
}

std::string without_markup(std::string_view html) {
    std::string text;
    while (!html.empty()) {
        const std::size_t open = std::min(html.find('<'), html.size());
        text += html.substr(0, open);
        html.remove_prefix(open);
        const bool is_comment = html.starts_with("<!--");
        const std::string_view ending = is_comment ? "-->" : ">";
        const std::size_t close = html.find(ending);
        if (close == std::string_view::npos) {
            break;
        }
        text += is_comment || is_inline_element(html.substr(1, close - 1)) ? "" : " ";
        html.remove_prefix(close + ending.size());
    }
    return text;
}

std::string without_escapes(std::string_view label, bool is_record) {
    std::string text;
    bool in_port = false;
    for (std::size_t index = 0; index < label.size(); ++index) {
        char shown = label[index];
        if (shown == '\\' && index + 1 < label.size()) {
            shown = label[++index];
            shown = std::string_view("nlrNGETHL").find(shown) != std::string_view::npos ? ' ' : shown;
        } else if (is_record && std::string_view("{}|<>").find(shown) != std::string_view::npos) {
            in_port = shown == '<';
            shown = ' ';
        }
        text.append(in_port ? 0 : 1, shown);
    }
    return text;
}

/// `name` is what stands between & and ;. Of the named ones, only spaces and punctuation can bear on a tag.
std::optional<char32_t> character_of_entity(std::string_view name) {
    constexpr auto named = std::to_array<std::pair<std::string_view, char32_t>>({{"nbsp", ' '},
                                                                                 {"ensp", ' '},
                                                                                 {"emsp", ' '},
                                                                                 {"thinsp", ' '},
                                                                                 {"zwnj", ' '},
                                                                                 {"zwj", ' '},
                                                                                 {"lrm", ' '},
                                                                                 {"rlm", ' '},
                                                                                 {"shy", ' '},
                                                                                 {"amp", '&'},
                                                                                 {"lt", '<'},
                                                                                 {"gt", '>'},
                                                                                 {"quot", '"'}});
    if (name.empty() || !std::ranges::all_of(name.substr(1), is_ascii_word_character)) {
        return std::nullopt;
    }
    if (!name.starts_with('#')) {
        const auto* const found = std::ranges::find(named, name, [](const auto& entity) { return entity.first; });
        return found != named.end() ? found->second : U'\u00B7';
    }
    const bool is_hex = name.starts_with("#x") || name.starts_with("#X");
    name.remove_prefix(is_hex ? 2 : 1);
    std::uint16_t code = 0;
    const auto read =
        std::from_chars(std::to_address(name.begin()), std::to_address(name.end()), code, is_hex ? 16 : 10);
    return read.ec == std::errc{} && code > 0 && code < 0xD800 ? char32_t{code} : U'\u00B7';
}

/// A pasted no-break space would turn the tags beside it into decoration, and so open a lock.
bool is_separator(char32_t each) {
    return each <= ' ' || (each >= U'\u2000' && each <= U'\u200F') ||
           std::u32string_view(U",\u00A0\u00AD\u202F\u2060\u3000\u3001\uFEFF\uFF0C").find(each) !=
               std::u32string_view::npos;
}

bool is_punctuation(char32_t each) {
    return each < 0xC0 ? !is_ascii_word_character(each) && each != '_' && each != '\''
                       : each >= 0x2010 && each < 0x2C00;
}

template <typename Separates>
std::vector<std::string_view> words_of(std::string_view text, Separates separates) {
    std::vector<std::string_view> words;
    for (std::string_view rest = text; !text.empty();) {
        const std::string_view word = text.substr(0, text.size() - rest.size());
        if (rest.empty() || separates(document::take_character(rest))) {
            if (!word.empty()) {
                words.push_back(word);
            }
            text = rest;
        }
    }
    return words;
}

bool is_part_tag(std::string_view word) {
    constexpr std::size_t longest = 16;
    return word == "K" || word == "I" ||
           (word.starts_with('S') && word.size() <= longest &&
            word.find_first_not_of("0123456789", 1) == std::string_view::npos);
}

bool is_tag(std::string_view word) {
    return word == "s" || word == "t" || word == "k" || is_part_tag(word);
}

void sort_without_repeats(std::vector<std::string>& parts) {
    std::ranges::sort(parts);
    parts.erase(std::unique(parts.begin(), parts.end()), parts.end());
}

} // namespace

void Tags::add(const Tags& more) {
    s = s || more.s;
    t = t || more.t;
    k += more.k;
    parts.insert(parts.end(), more.parts.begin(), more.parts.end());
    sort_without_repeats(parts);
}

std::string shown_text(const Text& label, bool is_record) {
    const std::string plain = label.is_html ? without_markup(label.written) : without_escapes(label.written, is_record);
    std::string shown;
    for (std::string_view rest = plain; !rest.empty();) {
        constexpr std::size_t longest_entity = 10;
        const std::size_t end =
            rest.starts_with('&') ? rest.substr(0, longest_entity).find(';') : std::string_view::npos;
        const std::optional<char32_t> entity =
            end != std::string_view::npos ? character_of_entity(rest.substr(1, end - 1)) : std::nullopt;
        shown += entity ? document::encode_character(*entity) : std::string{rest.front()};
        rest.remove_prefix(entity ? end + 1 : 1);
    }
    return shown;
}

std::optional<Text> with_names_of_ends(const Text& label, std::string_view tail, std::string_view head, bool directed) {
    Text named{.is_html = label.is_html, .source = label.source};
    bool has_name = false;
    for (std::string_view rest = label.written; !rest.empty() && named.written.size() <= limits::file_bytes;) {
        const std::string_view next = rest.substr(0, rest.starts_with('\\') ? 2 : 1);
        rest.remove_prefix(next.size());
        const bool has_tail = next == "\\T" || next == "\\E";
        const bool has_head = next == "\\H" || next == "\\E";
        named.written.append(has_tail ? tail : "")
            .append(has_tail && has_head ? (directed ? "->" : "--") : "")
            .append(has_head ? head : "")
            .append(has_tail || has_head ? "" : next);
        has_name = has_name || has_tail || has_head;
    }
    return has_name ? std::optional(std::move(named)) : std::nullopt;
}

Tags tags_in(std::string_view shown) {
    Tags found;
    for (const std::string_view word : words_of(shown, is_separator)) {
        found.s = found.s || word == "s";
        found.t = found.t || word == "t";
        found.k += word == "k" ? 1 : 0;
        if (is_part_tag(word)) {
            found.parts.emplace_back(word);
        } else if (!is_tag(word) && found.doubtful.empty() &&
                   std::ranges::any_of(words_of(word, is_punctuation), is_tag)) {
            found.doubtful = word;
        }
    }
    sort_without_repeats(found.parts);
    return found;
}

} // namespace lintel::formats::dot
