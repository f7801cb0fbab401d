#pragma once

#include "base/diagnostic.hpp"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace lintel::document {

/// A file's bytes as UTF-8 with `\n` line ends. It follows a byte-order mark, LF, CRLF and CR each end a line, and
/// every line keeps its number. Throws a `Refusal` for a file past the size limit, and for one that is not Unicode
/// text.
std::string decode_text(std::string_view bytes);

inline constexpr char32_t replacement_character = 0xFFFD;

/// Takes the first character off text that is not empty. A byte that is not UTF-8 gives `replacement_character`.
char32_t take_character(std::string_view& text);
std::string encode_character(char32_t character);

/// Whether a terminal would act on it: the C0 and C1 controls, and the characters that override the direction of text.
bool is_control(char32_t character);

/// With `\u202e` and the like for each control but line ends and tabs. JSON means the same afterwards.
std::string with_controls_escaped(std::string_view text);

/// For messages: `"7"`, `a tab`, `a curly quote (“)`.
std::string describe_character(char32_t character);

/// Users' text for a message: in quotes, on one line, and cut short if it is long.
std::string quoted(std::string_view text);

/// Without spaces, tabs and line ends at either end.
std::string_view trimmed(std::string_view text);

/// The pieces between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

/// The line and column of a byte.
SourcePosition position_of(std::string_view text, std::size_t offset);

/// Finds the lines of a text by number. The text must outlive it.
class Lines {
public:
    explicit Lines(std::string_view text = {});

    int count() const { return static_cast<int>(starts_.size()) - 1; }
    /// Counted from 1, without its line end. Empty if there is no such line.
    std::string_view operator[](int number) const;

private:
    std::string_view text_;
    std::vector<std::uint32_t> starts_;
};

} // namespace lintel::document
