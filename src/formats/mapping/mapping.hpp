#pragma once

#include "formats/mapping/selector.hpp"
#include "formats/mapping/sense.hpp"

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lintel::formats {

/// A draft's meaning for what it leaves to the user, and the comment that starts each of its guesses.
inline constexpr std::string_view left_open = "?";
inline constexpr std::string_view guess_mark = "# guess:";

/// One of a mapping's tables of names, such as `[tiles]`.
class Legend {
public:
    struct Line {
        std::string key;
        Selector selector;
        Sense sense;
        SourcePosition source;
    };

    Legend() = default;
    explicit Legend(std::vector<Line> lines);

    /// In the order of the file.
    std::span<const Line> lines() const { return lines_; }
    /// The line whose key is this very text, or null.
    const Line* exact(std::string_view key) const;
    /// The most particular range, pattern or property that matches, or null. Of equals it is the first.
    const Line* general(std::span<const std::string> names, const Table& fields = {}, const Table& implicit = {}) const;
    /// The one, or else the other.
    const Line* find(const std::string& name) const;

private:
    std::vector<Line> lines_;
    std::map<std::string, std::size_t, std::less<>> exact_;
    std::vector<std::size_t> general_; ///< in the order in which they are tried
};

/// A mapping file: a project's own names in Lintel's terms, and what its game sets in code.
///
/// Its positions are those of lines far past the end of any file, so they cannot be taken for the project's own.
/// `claim` turns them back.
struct Mapping {
    /// A thing that is not drawn in the editor.
    struct Placed {
        model::Thing thing; ///< on the editor's own square
        int floor = 0;
        std::string level; ///< of LDtk, in place of `floor`
    };

    /// What an export paints one kind of ground with. Either may be empty.
    struct Paint {
        std::string layer;
        std::string tile; ///< as a key under `[tiles]`
    };

    struct Export {
        std::optional<int> tile_size; ///< in pixels
        std::map<std::string, Paint, std::less<>> paints;
        std::map<std::string, std::string, std::less<>> tilesets; ///< the paths of their files, by name
        std::string things;                                       ///< the layer for them
    };

    std::string path; ///< of the file, if it is known
    Legend layers;
    Legend tiles;
    Legend entities;
    /// By "field" or by "Kind.field": a piece's field, "props" or "ignore".
    std::map<std::string, Value, std::less<>> fields;
    std::vector<Entry> field_patterns;
    std::vector<std::string> floors;   ///< patterns for the names of Tiled's groups, from the top down
    std::optional<model::Shape> empty; ///< a square with no tile
    bool fills_outside = false;        ///< what rock cuts off from every thing is rock too
    bool two_way_shortcuts = false;    ///< Watabou's portcullises and barred doors
    std::vector<Placed> things;
    model::Dungeon header; ///< its `starts_with`, `settings`, `state` and `definitions`
    Export exporting;
    int guesses = 0; ///< that a draft marked, and the user has not yet confirmed

    /// Whether it says how any ground is drawn, and whether it has any name at all that an export could use.
    bool has_ground() const;
    bool has_names() const;
    bool ignores_layer(const std::string& name) const;
    /// If the fault's position is in the mapping, makes it say so.
    void claim(Diagnostic& fault) const;
};

struct MappingFile {
    std::string_view bytes; ///< none give the empty mapping
    std::string path;       ///< for messages; may be empty
};

/// With the sections under `[maps]` that match `map_path`. Throws a `Refusal` with all the faults of the file.
Mapping read_mapping(const MappingFile& file, std::string_view map_path, const compile::Catalog& catalog);

/// Gives an imported dungeon the mapping's `starts_with`, `[settings]`, `[state]`, `[[expect]]` and other definitions.
void add_header(const Mapping& mapping, model::Dungeon& dungeon, Diagnostics& diagnostics);

} // namespace lintel::formats
