#include "formats/tiled/xml.hpp"

#include "document/text.hpp"
#include "formats/tiled/codecs.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <memory>
#include <sstream>

namespace lintel::formats::tiled {
namespace {

/// Text that is no number stays text, for the reader to report.
Value number_in(std::string_view text) {
    const char* const end = std::to_address(text.end());
    std::int64_t whole = 0;
    if (const auto read = std::from_chars(std::to_address(text.begin()), end, whole);
        read.ec == std::errc{} && read.ptr == end) {
        return whole;
    }
    // Emscripten's library has no from_chars for decimals.
    std::istringstream stream{std::string(text)};
    stream.imbue(std::locale::classic());
    double decimal = 0;
    return stream >> std::noskipws >> decimal && stream.eof() ? Value(decimal) : Value(text);
}

List numbers_in(std::string_view text) {
    List numbers;
    for (const std::string_view part : document::split(text, ',')) {
        numbers.push_back(number_in(part));
    }
    return numbers;
}

std::string_view attribute_of(const Element& element, std::string_view name, std::string_view fallback = "") {
    for (const auto& [key, value] : element.attributes) {
        if (key == name) {
            return value;
        }
    }
    return fallback;
}

std::vector<const Element*> children_named(const Element& element, std::string_view name) {
    std::vector<const Element*> found;
    for (const Element& child : element.children) {
        if (child.name == name) {
            found.push_back(&child);
        }
    }
    return found;
}

class XmlConverter {
public:
    XmlConverter(std::string_view text, bool placed) : text_(text), placed_(placed) {}

    Value element(const Element& node) {
        Value value = attributes_of(node);
        value.source = position_of(node);
        // Kept apart from the attributes, which may be many, so that finding a list is quick.
        Table children;
        for (const Element& child : node.children) {
            add_child(children, child, node.name);
        }
        for (const Entry& entry : children) {
            value.edit_table().set(entry.key, std::move(*children.find(entry.key)));
        }
        return value;
    }

private:
    static Table attributes_of(const Element& node) {
        constexpr auto texts = std::to_array<std::string_view>(
            {"name", "type", "class", "source", "template", "value", "default", "propertytype"});
        Table table;
        for (const auto& [name, value] : node.attributes) {
            const bool is_text = std::ranges::find(texts, name) != texts.end();
            const bool is_list = name == "wangid" || name == "terrain";
            table.append(name, is_text ? Value(value) : is_list ? Value(numbers_in(value)) : number_in(value));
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
    SourcePosition position_of(const Element& node) {
        const std::size_t offset = node.offset;
        if (!placed_ || offset < offset_ || offset > text_.size()) {
            return {};
        }
        const SourcePosition moved = document::position_of(text_.substr(offset_), offset - offset_);
        position_ = {position_.line + moved.line - 1, moved.column + (moved.line > 1 ? 0 : position_.column - 1)};
        offset_ = offset;
        return position_;
    }

    void add_child(Table& table, const Element& child, std::string_view parent) {
        const std::string_view name = child.name;
        if (name == "objectgroup" && parent == "tile") {
            table.set(name, element(child));
        } else if (name == "property" && parent == "objecttype") {
            push(table, "properties", property_of(child));
        } else if (name == "layer" || name == "objectgroup" || name == "imagelayer" || name == "group") {
            Value layer = element(child);
            layer.edit_table().set("type", name == "layer" ? "tilelayer" : name);
            push(table, "layers", std::move(layer));
        } else if (name == "tileset" || name == "object" || name == "tile" || name == "objecttype") {
            if (parent == "template") {
                table.set(name, element(child));
            } else {
                push(table, std::string(name) + 's', element(child));
            }
        } else if (name == "properties") {
            for (const Element& property : child.children) {
                push(table, "properties", property_of(property));
            }
        } else if (name == "data") {
            add_data(table, child);
        } else if (name == "polygon" || name == "polyline") {
            table.set(name, points_in(attribute_of(child, "points")));
        } else if (name == "point" || name == "ellipse" || name == "capsule" || name == "text") {
            table.set(name, true);
        } else {
            add_part_of_tileset(table, child);
        }
    }

    void add_part_of_tileset(Table& table, const Element& child) {
        const std::string_view name = child.name;
        if (name == "tileoffset" || name == "transformations" || name == "grid") {
            table.set(name, element(child));
        } else if (name == "image") {
            table.set("imagewidth", number_in(attribute_of(child, "width")));
            table.set("imageheight", number_in(attribute_of(child, "height")));
        } else if (name == "wangsets") {
            table.set(name, element(child)["wangsets"]);
        } else if (name == "terraintypes") {
            table.set("terrains", element(child)["terrains"]);
        } else if (name == "wangcolor") {
            push(table, "colors", element(child));
        } else if (name == "wangset" || name == "wangtile" || name == "terrain") {
            push(table, std::string(name) + 's', element(child));
        }
    }

    Value property_of(const Element& node) {
        const Value property = element(node);
        const std::string type = property["type"].text();
        const std::string text(attribute_of(node, "value", attribute_of(node, "default", node.text)));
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
            for (const Element* item : children_named(node, "item")) {
                value.edit_list().push_back(property_of(*item));
            }
        }
        return Table{{"name", property["name"]},
                     {"type", type},
                     {"propertytype", property["propertytype"]},
                     {"value", std::move(value)}};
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

    static Value cells_in(const Element& holder, std::string_view encoding) {
        if (!encoding.empty()) {
            return holder.text;
        }
        List cells;
        for (const Element* tile : children_named(holder, "tile")) {
            cells.push_back(number_in(attribute_of(*tile, "gid", "0")));
        }
        return cells;
    }

    static void add_data(Table& layer, const Element& data) {
        const std::string_view encoding = attribute_of(data, "encoding");
        layer.set("encoding", encoding);
        layer.set("compression", attribute_of(data, "compression"));
        for (const Element* chunk : children_named(data, "chunk")) {
            Table table = attributes_of(*chunk);
            table.set("data", cells_in(*chunk, encoding));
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

} // namespace

Value parse_xml(std::string_view text, bool placed) {
    const Element element = root_element(text);
    Value root = XmlConverter(text, placed).element(element);
    root.edit_table().set("type", element.name);
    return root;
}

} // namespace lintel::formats::tiled
