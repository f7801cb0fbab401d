#include "formats/tiled/cells.hpp"

#include "document/text.hpp"
#include "formats/exchange.hpp"
#include "formats/tiled/codecs.hpp"

#include <cereal/external/base64.hpp>
#include <fmt/format.h>

#include <charconv>

namespace lintel::formats::tiled {
namespace {

[[noreturn]] void refuse_layer(const Value& layer, std::string_view fault) {
    refuse_broken(what_it_is, fmt::format("the layer {} {}", document::quoted(layer["name"].text()), fault),
                  layer.source);
}

std::string from_base64(std::string_view text, const Value& layer) {
    std::string digits(text);
    std::erase_if(digits, [](char each) { return each == ' ' || each == '\t' || each == '\n' || each == '\r'; });
    std::string bytes = cereal::base64::decode(digits);
    // The decoder stops in silence at a character that is no digit.
    if (bytes.size() != (digits.find_last_not_of('=') + 1) * 3 / 4) {
        refuse_layer(layer, "is not valid base64");
    }
    return bytes;
}

std::vector<std::uint32_t> binary_cells(std::string_view text, const Value& layer, std::size_t count) {
    std::string bytes = from_base64(text, layer);
    if (const std::string& method = layer["compression"].text(); !method.empty()) {
        if (method != "zlib" && method != "gzip" && method != "zstd") {
            refuse_layer(layer, fmt::format("has the unknown compression {}", document::quoted(method)));
        }
        std::optional<std::string> whole = decompressed(bytes, method, count * 4);
        if (!whole) {
            refuse_layer(layer,
                         fmt::format("has {} data that is damaged, or is not the {} tiles of its size", method, count));
        }
        bytes = std::move(*whole);
    }
    if (bytes.size() % 4 != 0) {
        refuse_layer(layer, "ends in the middle of a tile");
    }
    std::vector<std::uint32_t> cells(bytes.size() / 4);
    for (std::size_t index = 0; index < bytes.size(); ++index) {
        cells[index / 4] |= std::uint32_t{static_cast<unsigned char>(bytes[index])} << (8 * (index % 4));
    }
    return cells;
}

std::vector<std::uint32_t> comma_cells(std::string_view text, const Value& layer) {
    std::vector<std::uint32_t> cells;
    for (text = document::trimmed(text); !text.empty();) {
        const std::size_t comma = text.find(',');
        const std::string_view digits = document::trimmed(text.substr(0, comma));
        const char* const end = digits.data() + digits.size();
        const std::from_chars_result read = std::from_chars(end - digits.size(), end, cells.emplace_back());
        if (read.ec != std::errc{} || read.ptr != end) {
            refuse_layer(layer, fmt::format("has {} where a tile's number should be", document::quoted(digits)));
        }
        text.remove_prefix(comma == std::string_view::npos ? text.size() : comma + 1);
    }
    return cells;
}

} // namespace

std::vector<std::uint32_t> decode_cells(const Value& data, const Value& layer, std::size_t count) {
    std::vector<std::uint32_t> cells;
    if (const std::string& encoding = layer["encoding"].text(); data.is_text()) {
        if (encoding != "base64" && encoding != "csv") {
            refuse_layer(layer, fmt::format("has the unknown encoding {}", document::quoted(encoding)));
        }
        cells = encoding == "csv" ? comma_cells(data.text(), layer) : binary_cells(data.text(), layer, count);
    }
    for (const Value& cell : data.list()) {
        if (!cell.is_integer() || cell.integer() < 0 || cell.integer() > 0xFFFFFFFF) {
            refuse_layer(layer, "has something that is not a tile's number");
        }
        cells.push_back(static_cast<std::uint32_t>(cell.integer()));
    }
    if (cells.size() != count) {
        refuse_layer(layer, fmt::format("has {} tiles where its size calls for {}", cells.size(), count));
    }
    return cells;
}

} // namespace lintel::formats::tiled
