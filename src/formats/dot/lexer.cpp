#include "formats/dot/lexer.hpp"

#include "base/words.hpp"
#include "document/text.hpp"

#include <fmt/format.h>

namespace lintel::formats::dot {
namespace {

/// Graphviz takes any other character as a letter, and a label in curly quotes would lose its tags in silence.
std::size_t word_length(std::string_view text) {
    std::string_view rest = text.substr(text.starts_with('-') ? 1 : 0);
    const std::size_t sign = text.size() - rest.size();
    std::size_t length = 0;
    while (!rest.empty()) {
        const char32_t each = document::take_character(rest);
        const bool is_letter = ((each | 0x20U) >= 'a' && (each | 0x20U) <= 'z') || each == '_' ||
                               (each >= 0xC0 && (each < 0x2000 || each >= 0x2070));
        if (!is_letter && (each < '0' || each > '9') && each != '.') {
            break;
        }
        length = text.size() - rest.size();
    }
    return length > sign ? length : 0;
}

} // namespace

void refuse_syntax(std::string_view cause, SourcePosition source) {
    throw Refusal("file.syntax", fmt::format("This is not a valid DOT graph: {}.", cause), source);
}

bool Token::is_keyword(std::string_view keyword) const {
    return kind == Kind::word && text.size() == keyword.size() && lower_case(text) == keyword;
}

std::string_view Lexer::take(std::size_t bytes) {
    const std::string_view taken = rest_.substr(0, bytes);
    const SourcePosition end = document::position_of(taken, taken.size());
    position_ = {position_.line + end.line - 1, end.line > 1 ? end.column : position_.column + end.column - 1};
    rest_.remove_prefix(taken.size());
    return taken;
}

void Lexer::skip_blanks() {
    while (true) {
        take(rest_.find_first_not_of(" \t\n\f\v"));
        if (rest_.starts_with("//") || rest_.starts_with('#')) {
            take(rest_.find('\n'));
        } else if (rest_.starts_with("/*")) {
            const std::size_t end = rest_.find("*/", 2);
            if (end == std::string_view::npos) {
                refuse_syntax("this comment is never closed", position_);
            }
            take(end + 2);
        } else if (rest_.starts_with("\u00A0")) {
            take(2);
        } else {
            return;
        }
    }
}

std::string Lexer::quoted_text() {
    std::string text;
    for (std::size_t index = 1; index < rest_.size(); ++index) {
        if (rest_[index] == '"') {
            take(index + 1);
            return text;
        }
        if (rest_[index] != '\\' || index + 1 == rest_.size()) {
            text += rest_[index];
        } else if (const char escaped = rest_[++index]; escaped == '"') {
            text += escaped;
        } else if (escaped != '\n') {
            (text += '\\') += escaped;
        }
    }
    refuse_syntax("these quotes are never closed", position_);
}

std::string Lexer::html_text() {
    int depth = 0;
    for (std::size_t index = 0; index < rest_.size(); ++index) {
        depth += rest_[index] == '<' ? 1 : 0;
        if (rest_[index] == '>' && --depth == 0) {
            return std::string(take(index + 1).substr(1, index - 1));
        }
    }
    refuse_syntax("this < is never closed", position_);
}

Token Lexer::next() {
    skip_blanks();
    const SourcePosition source = position_;
    if (rest_.empty()) {
        return {Token::Kind::end, {}, source};
    }
    if (rest_.starts_with('"')) {
        std::string text = quoted_text();
        for (skip_blanks(); rest_.starts_with('+'); skip_blanks()) {
            take(1);
            skip_blanks();
            if (!rest_.starts_with('"')) {
                refuse_syntax("expected quoted text after +", position_);
            }
            text += quoted_text();
        }
        return {Token::Kind::text, std::move(text), source};
    }
    if (rest_.starts_with('<')) {
        return {Token::Kind::html, html_text(), source};
    }
    if (rest_.starts_with("->") || rest_.starts_with("--")) {
        return {Token::Kind::symbol, std::string(take(2)), source};
    }
    if (std::string_view("{}[]=;,:").find(rest_.front()) != std::string_view::npos) {
        return {Token::Kind::symbol, std::string(take(1)), source};
    }
    if (const std::size_t length = word_length(rest_); length > 0) {
        return {Token::Kind::word, std::string(take(length)), source};
    }
    const std::string stray = document::describe_character(document::take_character(rest_));
    refuse_syntax(fmt::format("{} stands outside straight quotes", stray), source);
}

} // namespace lintel::formats::dot
