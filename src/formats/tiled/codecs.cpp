#include "formats/tiled/codecs.hpp"

#include "base/limits.hpp"
#include "base/words.hpp"
#include "document/text.hpp"

#include <fmt/format.h>
#include <pugixml.hpp>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <algorithm>

namespace lintel::formats::tiled {
namespace {

Element element_of(pugi::xml_node node, int depth) {
    if (depth > limits::nesting) {
        throw Refusal("limit.nesting", fmt::format("The nesting is over the limit of {} deep.", limits::nesting));
    }
    Element element{.name = node.name(),
                    .text = node.text().get(),
                    .offset = static_cast<std::size_t>(std::max<std::ptrdiff_t>(node.offset_debug() - 1, 0))};
    for (const pugi::xml_attribute attribute : node.attributes()) {
        element.attributes.emplace_back(attribute.name(), attribute.value());
    }
    for (const pugi::xml_node child : node.children()) {
        if (child.type() == pugi::node_element) {
            element.children.push_back(element_of(child, depth + 1));
        }
    }
    return element;
}

bool inflate_exactly(std::string_view data, std::string& out) {
    z_stream stream{};
    constexpr int zlib_or_gzip = MAX_WBITS + 32;
    if (inflateInit2(&stream, zlib_or_gzip) != Z_OK) {
        return false;
    }
    stream.next_in = reinterpret_cast<const Bytef*>(data.data());
    stream.avail_in = static_cast<uInt>(data.size());
    stream.next_out = reinterpret_cast<Bytef*>(out.data());
    stream.avail_out = static_cast<uInt>(out.size());
    const bool whole = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
    inflateEnd(&stream);
    return whole;
}

} // namespace

Element root_element(std::string_view text) {
    pugi::xml_document xml;
    const pugi::xml_parse_result parsed =
        xml.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!parsed) {
        throw Refusal("file.syntax", fmt::format("This is not valid XML: {}.", lower_case(parsed.description())),
                      document::position_of(text, static_cast<std::size_t>(parsed.offset)));
    }
    return element_of(xml.document_element(), 1);
}

std::optional<std::string> decompressed(std::string_view data, std::string_view method, std::size_t size) {
    std::string out(size, '\0');
    const bool whole = method == "zstd" ? ZSTD_decompress(out.data(), size, data.data(), data.size()) == size
                                        : inflate_exactly(data, out);
    return whole ? std::optional(std::move(out)) : std::nullopt;
}

} // namespace lintel::formats::tiled
