#include "document/text.hpp"

#include "base/limits.hpp"

#include <fmt/format.h>
#include <rapidjson/encodedstream.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/stringbuffer.h>

namespace lintel::document {
namespace {

/// An output stream, as RapidJSON takes it. It is too slow for a whole file in WebAssembly.
struct Appender {
    std::string& text;

    void Put(char byte) { text += byte; } // NOLINT(readability-identifier-naming)
};

std::string_view view_of(const rapidjson::StringBuffer& buffer) {
    return {buffer.GetString(), buffer.GetSize()};
}

[[noreturn]] void refuse_bytes(std::string_view bytes, rapidjson::UTFType encoding, std::string_view text_so_far) {
    Diagnostic fault{.code = "file.encoding",
                     .message = "This is not UTF-8. It may be Windows-1252 or another older encoding.",
                     .advice = "Save the file as UTF-8.",
                     .source = position_of(text_so_far, text_so_far.size())};
    if (encoding != rapidjson::kUTF8) {
        fault.message = "This is UTF-16 or UTF-32 text that is damaged or cut short.";
    } else if (bytes.find('\0') != std::string_view::npos) {
        fault.code = "file.not_text";
        fault.message = "This is not text: it holds a zero byte.";
        fault.advice = "Give a plain text file.";
    }
    throw Refusal({std::move(fault)});
}

} // namespace

std::string decode_text(std::string_view bytes) {
    if (bytes.size() > limits::file_bytes) {
        throw Refusal("limit.file", fmt::format("The file is over the limit of {} MiB.", limits::file_bytes >> 20U));
    }
    // The stream looks at four bytes first, and then reads one unit ahead. With spaces after the file it can always do
    // both, and its position passes the file's size just at the end.
    const std::string padded = std::string(bytes).append(8, ' ');
    rapidjson::MemoryStream source(padded.data(), padded.size());
    rapidjson::AutoUTFInputStream<unsigned, rapidjson::MemoryStream> stream(source);

    rapidjson::StringBuffer text(nullptr, bytes.size() + 1);
    for (unsigned previous = 0, character = 0; stream.Tell() <= bytes.size(); previous = character) {
        if (!rapidjson::AutoUTF<unsigned>::Decode(stream, &character) || character == 0) {
            refuse_bytes(bytes, stream.GetType(), view_of(text));
        }
        if (character != '\n' || previous != '\r') {
            rapidjson::UTF8<>::Encode(text, character == '\r' ? '\n' : character);
        }
    }
    const bool ends_within_a_unit = stream.GetType() != rapidjson::kUTF8 && bytes.size() % 2 != 0;
    if (ends_within_a_unit) {
        refuse_bytes(bytes, stream.GetType(), view_of(text));
    }
    return std::string(view_of(text));
}

char32_t take_character(std::string_view& text) {
    rapidjson::MemoryStream stream(text.data(), text.size());
    unsigned character = 0;
    const bool is_sound = rapidjson::UTF8<>::Decode(stream, &character);
    text.remove_prefix(is_sound ? stream.Tell() : 1);
    return is_sound ? character : replacement_character;
}

std::string encode_character(char32_t character) {
    std::string bytes;
    Appender out{bytes};
    rapidjson::UTF8<>::Encode(out, character);
    return bytes;
}

} // namespace lintel::document
