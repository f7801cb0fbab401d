#pragma once

#include "base/value.hpp"
#include "compile/piece.hpp"
#include "formats/editor/geometry.hpp"
#include "formats/mapping/mapping.hpp"
#include "formats/origins.hpp"
#include "model/dungeon.hpp"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

/// What Tiled and LDtk have in common: layers of named tiles, and entities with fields that may refer to each other.
/// Each of the two formats only converts to and from this. All positions are in squares.
namespace lintel::formats::editor {

/// Of the conventions by which a project holds a dungeon. It is stored as the field `lintel_format`.
inline constexpr int format = 1;

/// What the first name of a tile or an entity is.
enum class Naming {
    type,  ///< its class, which says what it is
    label, ///< what the author called this one
    number ///< only its place in a tileset, if it has a name at all
};

struct Brush {
    std::vector<std::string> names; ///< by which a mapping may call it, the most telling first
    Table fields;
    Flips flips;
    Naming naming = Naming::type;
    Box box;                 ///< where it is drawn, if it is laid on the square (0, 0)
    std::vector<Box> solids; ///< its collision shapes, likewise
    bool collides = false;   ///< by its terrain or its tileset, unless its fields say otherwise
    /// On export, a tile of the user's own: its tileset, or in LDtk its layer, and its number there.
    std::optional<std::pair<std::string, int>> number;
};

/// The squares that a tile is drawn over, if it is laid on this one.
Rect squares_of_tile(const Brush& brush, Square square);

struct Patch {
    Rect area;
    std::vector<std::uint32_t> cells; ///< in reading order: 0 for none, else a number in `Project::brushes`, from 1
};

struct Entity {
    std::vector<std::string> names; ///< of its kind, as for a brush
    std::string label;              ///< its own name in the editor
    std::string handle;             ///< by which others refer to it
    Rect area;                      ///< the squares whose centres it covers, and at least one
    Box box;
    bool irregular = false; ///< it is no upright rectangle, so `box` is only its bounds
    /// Plain values, references, and lists of those. `props` may be a table. Any other data is JSON text.
    Table fields;
    SourcePosition source;
    Naming naming = Naming::type;
    Flips flips;                       ///< of its tile, whose directions turn with it
    std::vector<std::string> unturned; ///< the fields that do not
    std::vector<Box> solids;           ///< its tile's collision shapes
    bool collides = false;             ///< as for a brush
    Outline outline;                   ///< of one that is irregular
    std::uint32_t tile = 0;            ///< that a writer draws it with, if any
    bool is_tile = false;              ///< it has a tile and no class of its own, so `names` end with the tile's
};

struct Layer {
    std::string name;
    std::vector<Patch> patches;
    std::vector<Entity> entities;
    bool is_hidden = false;
    bool is_off_grid = false; ///< it is drawn beside the squares that it is taken to be on
    bool collides = false;
    Table fields;                       ///< for a writer
    std::vector<std::uint32_t> palette; ///< on export, the brushes that belong in it, used or not
    Flips order;                        ///< in which its tiles are drawn over each other: reading order, mirrored so
    /// The outermost few that it is in, the outermost first. All that are said to be one floor count as one group.
    std::vector<std::string> groups;
};

/// One floor.
struct Level {
    std::string name;
    std::vector<Rect> extents; ///< all outside these is rock
    std::vector<Layer> layers; ///< from the bottom up
    /// Where a layer that is left out as decoration draws what looks like an obstacle.
    std::vector<Square> drawn_obstacles;
    std::vector<std::string> extent_names; ///< in LDtk, the level of each extent
};

/// An entity in a layer that the mapping ignores. Others may still refer to it.
struct Ignored {
    std::string handle;
    std::string label;
    bool refers = false; ///< to other entities
};

struct Project {
    std::string_view editor; ///< "Tiled" or "LDtk"
    Table fields;
    std::vector<Brush> brushes;
    std::vector<Level> levels;
    std::vector<Ignored> ignored;

    int tile_size = 0; ///< in pixels; on export, 0 leaves it to the writer

    // Only a draft of a mapping needs these.
    std::map<std::string, std::string> tilesets; ///< by name, the paths of those that are files of their own
    std::vector<std::string> groups;             ///< Tiled's outermost groups that are no floors, the top one first
    std::vector<std::string> layers_off_grid;    ///< of LDtk, which are left out
};

inline Value reference_to(std::string handle) {
    return Table{{"$entity", std::move(handle)}};
}

inline bool is_reference(const Value& value) {
    return value["$entity"].is_text();
}

/// Whether it is a reference, or a list that has one.
bool has_reference(const Value& value);

inline const std::string& handle_in(const Value& reference) {
    return reference["$entity"].text();
}

/// Every level has the layers "ground", "terrain", "heights", "rooms" and "things", and each of the first three has
/// one patch. Handles count from 1.
Project project_of(const model::Dungeon& dungeon, const compile::Catalog& catalog, Diagnostics& losses);

/// Throws a `Refusal` that lists the names which neither Lintel nor the mapping knows.
model::Dungeon dungeon_of(const Project& project, const Mapping& mapping, const compile::Catalog& catalog,
                          Diagnostics& diagnostics, Origins& origins);

/// 0xRRGGBB, for a brush or a kind of entity.
std::uint32_t colour_of(std::string_view name);

/// Names are copied to every user of a tile, so a vast one is cut short.
std::string short_name(const Value& name);

/// Throws a `Refusal` past the limit.
void add_brush(Project& project, Brush brush);

/// As `sense_of_name`, and "walls" is rock.
std::optional<Sense> sense_of_type(std::string_view name, const compile::Catalog& catalog);

/// Whether a field such as `collides` or `walkable` says that the way is blocked. Nothing for any other field.
std::optional<bool> collides(std::string_view name, const Value& value);
std::optional<bool> collides(const Table& fields);

} // namespace lintel::formats::editor
