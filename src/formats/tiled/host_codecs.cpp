#include "formats/tiled/codecs.hpp"

#ifdef __EMSCRIPTEN__

#include "document/json.hpp"
#include "document/text.hpp"

#include <emscripten.h>

// js/src/core.d.ts says what `decode` must do. The first gives the length of its answer, or -1 for none.
// clang-format off
EM_JS(int, lintel_host_decode, (const char* method, const char* data, std::size_t length, std::size_t most), {
    Module.decoded = Module.decode?.(UTF8ToString(method), HEAPU8.slice(data, data + length), most);
    return Module.decoded?.length ?? -1;
})
EM_JS(void, lintel_host_take, (char* place), { HEAPU8.set(Module.decoded, place); delete Module.decoded; })
// clang-format on

namespace lintel::formats::tiled {
namespace {

std::string decoded_by_host(const std::string& method, std::string_view data, std::size_t most, const char* advice) {
    const int length = lintel_host_decode(method.c_str(), data.data(), data.size(), most);
    if (length < 0) {
        throw Refusal({{.code = "file.native_only",
                        .message = "This build of Lintel cannot read " + method + ". The program and the studio can.",
                        .advice = advice}});
    }
    std::string bytes(static_cast<std::size_t>(length), '\0');
    lintel_host_take(bytes.data());
    return bytes;
}

Element element_from(const Value& value) {
    Element element{.name = value["name"].text(),
                    .text = value["text"].text(),
                    .offset = static_cast<std::size_t>(value["offset"].integer())};
    for (const Entry& attribute : value["attributes"].table()) {
        element.attributes.emplace_back(attribute.key, attribute.value.text());
    }
    for (const Value& child : value["children"].list()) {
        element.children.push_back(element_from(child));
    }
    return element;
}

} // namespace

Element root_element(std::string_view text) {
    const Value root = document::parse_json(
        decoded_by_host("XML", text, 0, "Save the map as JSON (.tmj), with its tilesets embedded."));
    if (root["fault"].is_text()) {
        throw Refusal("file.syntax", "This is not valid XML: " + root["fault"].text());
    }
    return element_from(root);
}

std::optional<std::string> decompressed(std::string_view data, std::string_view method, std::size_t size) {
    std::string bytes =
        decoded_by_host(std::string(method), data, size, "In the map's properties, set the tile layer format to CSV.");
    return bytes.size() == size ? std::optional(std::move(bytes)) : std::nullopt;
}

} // namespace lintel::formats::tiled

#endif
