#pragma once

#include "base/diagnostic.hpp"

#include <string>
#include <string_view>

namespace lintel::formats::dot {

struct Token {
    enum class Kind { end, word, text, html, symbol };

    Kind kind = Kind::end;
    std::string text; ///< without its quotes or its outer angle brackets
    SourcePosition source;

    bool is(std::string_view symbol) const { return kind == Kind::symbol && text == symbol; }
    bool is_name() const { return kind != Kind::end && kind != Kind::symbol; }
    bool is_keyword(std::string_view keyword) const;
};

class Lexer {
public:
    explicit Lexer(std::string_view text) : rest_(text) {}

    Token next();

private:
    std::string_view take(std::size_t bytes);
    void skip_blanks();
    std::string quoted_text();
    std::string html_text();

    std::string_view rest_;
    SourcePosition position_{1, 1};
};

[[noreturn]] void refuse_syntax(std::string_view cause, SourcePosition source);

} // namespace lintel::formats::dot
