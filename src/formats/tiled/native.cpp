#include "formats/tiled/native.hpp"

#ifdef __EMSCRIPTEN__

namespace lintel::formats::tiled {

Value parse_xml(std::string_view /*text*/, bool /*placed*/) {
    throw Refusal({{.code = "file.native_only",
                    .message = "Tiled's XML files are read only by the native build of Lintel.",
                    .advice = "Save the map as JSON (.tmj), with its tilesets embedded."}});
}

std::optional<std::string> decompressed(std::string_view /*data*/, std::string_view /*method*/, std::size_t /*size*/) {
    throw Refusal({{.code = "file.native_only",
                    .message = "Compressed layers are read only by the native build of Lintel.",
                    .advice = "In the map's properties, set the tile layer format to CSV."}});
}

} // namespace lintel::formats::tiled

#else

#include "base/limits.hpp"
#include "base/words.hpp"
#include "document/text.hpp"

#include <fmt/core.h>
#include <pugixml.hpp>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace lintel::formats::tiled {
namespace {

/// Text that is no number stays text, for the reader to report.
Value number_in(std::string_view text) {
    const char* const end = text.data() + text.size();
    std::int64_t whole = 0;
    if (const auto read = std::from_chars(text.begin(), end, whole); read.ec == std::errc{} && read.ptr == end) {
        return whole;
    }
    double decimal = 0;
    const auto read = std::from_chars(text.begin(), end, decimal);
    return read.ec == std::errc{} && read.ptr == end && std::isfinite(decimal) ? Value(decimal) : Value(text);
}

class XmlConverter {
public:
    XmlConverter(std::string_view text, bool placed) : text_(text), placed_(placed) {}

    Value element(pugi::xml_node node, int depth) {
        if (depth > limits::nesting) {
            throw Refusal("limit.nesting", fmt::format("The nesting is over the limit of {} deep.", limits::nesting));
        }
        Value value = attributes_of(node);
        value.source = position_of(node);
        // Kept apart from the attributes, which may be many, so that finding a list is quick.
        Table children;
        for (const pugi::xml_node child : node.children()) {
            add_child(children, child, node.name(), depth + 1);
        }
        for (const Entry& entry : children) {
            value.edit_table().set(entry.key, std::move(*children.find(entry.key)));
        }
        return value;
    }

private:
    static Table attributes_of(pugi::xml_node node) {
        constexpr auto texts =
            std::to_array<std::string_view>({"name", "type", "class", "source", "template", "value"});
        Table table;
        for (const pugi::xml_attribute attribute : node.attributes()) {
            const bool is_text = std::ranges::find(texts, attribute.name()) != texts.end();
            table.append(attribute.name(), is_text ? Value(attribute.value()) : number_in(attribute.value()));
        }
        return table;
    }

    static void push(Table& table, std::string_view key, Value item) {
        if (!table.contains(key)) {
            table.set(key, List{});
        }
        table.find(key)->edit_list().push_back(std::move(item));
    }

    /// Elements come in the order of the file, so the count goes on from the last one.
    SourcePosition position_of(pugi::xml_node node) {
        const auto offset = static_cast<std::size_t>(std::max<std::ptrdiff_t>(node.offset_debug() - 1, 0));
        if (!placed_ || offset < offset_ || offset > text_.size()) {
            return {};
        }
        const SourcePosition moved = document::position_of(text_.substr(offset_), offset - offset_);
        position_ = {position_.line + moved.line - 1, moved.column + (moved.line > 1 ? 0 : position_.column - 1)};
        offset_ = offset;
        return position_;
    }

    void add_child(Table& table, pugi::xml_node child, std::string_view parent, int depth) {
        const std::string_view name = child.name();
        if (name == "layer" || name == "objectgroup" || name == "imagelayer" || name == "group") {
            Value layer = element(child, depth);
            layer.edit_table().set("type", name == "layer" ? "tilelayer" : name);
            push(table, "layers", std::move(layer));
        } else if (name == "tileset" || name == "object" || name == "tile") {
            if (parent == "template") {
                table.set(name, element(child, depth));
            } else {
                push(table, std::string(name) + 's', element(child, depth));
            }
        } else if (name == "properties") {
            for (const pugi::xml_node property : child.children()) {
                push(table, "properties", property_of(property, depth));
            }
        } else if (name == "data") {
            add_data(table, child);
        } else if (name == "polygon" || name == "polyline") {
            table.set(name, points_in(child.attribute("points").value()));
        } else if (name == "point" || name == "ellipse" || name == "capsule" || name == "text") {
            table.set(name, true);
        }
    }

    Value property_of(pugi::xml_node node, int depth) {
        const Value property = element(node, depth);
        const std::string type = property["type"].text();
        const std::string text = property["value"].is_text() ? property["value"].text() : node.text().get();
        Value value = text;
        if (type == "int" || type == "float" || type == "object") {
            value = number_in(text);
        } else if (type == "bool") {
            value = text == "true";
        } else if (type == "class") {
            value = Table{};
            for (const Value& member : property["properties"].list()) {
                value.edit_table().append(member["name"].text(), member["value"]);
            }
        } else if (type == "list") {
            value = List{};
            for (const pugi::xml_node item : node.children("item")) {
                value.edit_list().push_back(property_of(item, depth + 1));
            }
        }
        return Table{{"name", property["name"]}, {"type", type}, {"value", std::move(value)}};
    }

    static List points_in(std::string_view text) {
        List points;
        for (const std::string_view pair : document::split(text, ' ')) {
            if (const std::size_t comma = pair.find(','); comma != std::string_view::npos) {
                points.emplace_back(
                    Table{{"x", number_in(pair.substr(0, comma))}, {"y", number_in(pair.substr(comma + 1))}});
            }
        }
        return points;
    }

    static Value cells_in(pugi::xml_node holder, std::string_view encoding) {
        if (!encoding.empty()) {
            return holder.text().get();
        }
        List cells;
        for (const pugi::xml_node tile : holder.children("tile")) {
            cells.push_back(number_in(tile.attribute("gid").as_string("0")));
        }
        return cells;
    }

    static void add_data(Table& layer, pugi::xml_node data) {
        const std::string_view encoding = data.attribute("encoding").value();
        layer.set("encoding", encoding);
        layer.set("compression", data.attribute("compression").value());
        for (const pugi::xml_node chunk : data.children("chunk")) {
            Table table = attributes_of(chunk);
            table.set("data", cells_in(chunk, encoding));
            push(layer, "chunks", std::move(table));
        }
        if (!layer.contains("chunks")) {
            layer.set("data", cells_in(data, encoding));
        }
    }

    std::string_view text_;
    bool placed_;
    std::size_t offset_ = 0;
    SourcePosition position_{1, 1};
};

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

Value parse_xml(std::string_view text, bool placed) {
    pugi::xml_document xml;
    const pugi::xml_parse_result parsed =
        xml.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!parsed) {
        throw Refusal("file.syntax", fmt::format("This is not valid XML: {}.", lower_case(parsed.description())),
                      document::position_of(text, static_cast<std::size_t>(parsed.offset)));
    }
    Value root = XmlConverter(text, placed).element(xml.document_element(), 1);
    root.edit_table().set("type", xml.document_element().name());
    return root;
}

std::optional<std::string> decompressed(std::string_view data, std::string_view method, std::size_t size) {
    std::string out(size, '\0');
    const bool whole = method == "zstd" ? ZSTD_decompress(out.data(), size, data.data(), data.size()) == size
                                        : inflate_exactly(data, out);
    return whole ? std::optional(std::move(out)) : std::nullopt;
}

} // namespace lintel::formats::tiled

#endif
