#pragma once

#include "base/value.hpp"
#include "compile/piece.hpp"
#include "formats/mapping.hpp"
#include "model/dungeon.hpp"

#include <cstdint>
#include <string>
#include <vector>

/// What Tiled and LDtk have in common: layers of named tiles, and entities with fields that may refer to each other.
/// Each of the two formats only converts to and from this. All positions are in squares.
namespace lintel::formats::editor {

/// Of the conventions by which a project holds a dungeon. It is stored as the field `lintel_format`.
inline constexpr int format = 1;

/// How a tile is laid, in the order in which they apply.
struct Flips {
    bool swaps_axes = false;
    bool left_to_right = false;
    bool top_to_bottom = false;
};

struct Brush {
    std::vector<std::string> names; ///< by which a mapping may call it, the most telling first
    Table fields;
    Flips flips;
};

struct Patch {
    Rect area;
    std::vector<std::uint32_t> cells; ///< in reading order: 0 for none, else a number in `Project::brushes`, from 1
};

struct Entity {
    std::vector<std::string> names; ///< of its kind, as for a brush
    std::string label;              ///< its own name in the editor
    std::string handle;             ///< by which others refer to it
    Rect area;                      ///< the squares whose centres it covers, and at least one
    Square centre;
    bool irregular = false; ///< it is no upright rectangle, so `area` is only its bounds
    /// Plain values, references, and lists of those. `props` may be a table. Any other data is JSON text.
    Table fields;
    SourcePosition source;
};

struct Layer {
    std::string name;
    std::vector<Patch> patches;
    std::vector<Entity> entities;
};

/// One floor.
struct Level {
    std::string name;
    std::vector<Rect> extents; ///< all outside these is rock
    std::vector<Layer> layers; ///< from the bottom up
};

struct Project {
    Table fields;
    std::vector<Brush> brushes;
    std::vector<Level> levels;
};

inline Value reference_to(std::string handle) {
    return Table{{"$entity", std::move(handle)}};
}

inline bool is_reference(const Value& value) {
    return value["$entity"].is_text();
}

inline const std::string& handle_in(const Value& reference) {
    return reference["$entity"].text();
}

/// Every level has the layers "ground", "terrain", "heights", "rooms" and "things", and each of the first three has
/// one patch. Handles count from 1.
Project project_of(const model::Dungeon& dungeon, const compile::Catalog& catalog, Diagnostics& losses);

/// Throws a `Refusal` that lists the names which neither Lintel nor the mapping knows.
model::Dungeon dungeon_of(const Project& project, const Mapping& mapping, const compile::Catalog& catalog,
                          Diagnostics& diagnostics);

/// 0xRRGGBB, for a brush or a kind of entity.
std::uint32_t colour_of(std::string_view name);

/// Names are copied to every user of a tile, so a vast one is cut short.
std::string short_name(const Value& name);

/// Throws a `Refusal` past the limit.
void add_brush(Project& project, Brush brush);

/// A rectangle in an editor's pixels.
struct PixelBox {
    double left = 0;
    double top = 0;
    double right = 0;
    double bottom = 0;
};

/// Sets `area` and `centre`.
void locate(Entity& entity, PixelBox box, double square_width, double square_height);

} // namespace lintel::formats::editor
