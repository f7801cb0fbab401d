#pragma once

#include "base/diagnostic.hpp"
#include "compile/piece.hpp"
#include "formats/dot/mission.hpp"
#include "formats/origins.hpp"
#include "model/dungeon.hpp"

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lintel::formats {

struct Mapping;

/// A format that a plug-in adds.
struct JsonFormat {
    std::string_view name;
    std::string_view telltale; ///< by which a file that cannot be parsed is still known
    std::string_view title;    ///< "an LDtk project"
    bool (*recognises)(const Value& document) = nullptr;
    std::function<model::Dungeon(const Value& document, Diagnostics& notes)> read;
};

struct ReadOptions {
    /// The bytes of a mapping file, which names the tiles, entities and fields of an editor's project.
    std::string mapping;
    /// Fetches a file that the one being read names, such as a tileset, by its path from that one's folder.
    /// It gives nothing if it cannot. Without it, a file that needs another is refused.
    std::function<std::optional<std::string>(const std::string& path)> open;
    /// The paths, as `open` takes them, of the files with an ending in the nearest folder that has any: that of the
    /// file being read, or one above it. A map of Tiled's does not name its project.
    std::function<std::vector<std::string>(std::string_view ending)> find_above;
    std::string mapping_path; ///< for messages about the mapping; may be empty
    std::string path;         ///< of the file being read, which picks the mapping's sections under `[maps]`
    /// Tried after the built-in formats.
    std::vector<JsonFormat> plug_ins;
    /// The only level of an LDtk project to read; all of them if it is empty.
    std::string level;
};

/// It has either a dungeon or a mission.
struct Reading {
    std::string_view format; ///< "sheet", "grid", "dot", "json", "tiled", "ldtk", "watabou", "donjon", or a plug-in's
    std::optional<model::Dungeon> dungeon;
    std::optional<Mission> mission;
    /// Errors make the verdict `invalid`; the dungeon can still be compiled for its other faults.
    /// What an import assumed is a note with the code `import.assumed`.
    Diagnostics diagnostics;
    std::string text;  ///< the decoded file, to which lines and columns refer
    std::string bytes; ///< a sheet or a grid as it was saved, to be edited in place; empty for other formats
    Origins origins;
    std::shared_ptr<const Mapping> mapping; ///< that it was read with; an export to an editor heeds it too

    /// Gives a diagnostic its line, in this file or in the mapping, and the words that fit an editor.
    void locate(Diagnostic& diagnostic) const;
};

namespace editor {
struct Project;
}

/// A map of Tiled's or a project of LDtk's as it is drawn, with no meaning given to its names. Throws a `Refusal`
/// for any other file.
editor::Project read_project(std::string_view bytes, const compile::Catalog& catalog, const ReadOptions& options);

/// Reads a file of any format, which is told from its content. Throws a `Refusal` if it is unreadable.
Reading read(std::string_view bytes, const compile::Catalog& catalog, const ReadOptions& options = {});

} // namespace lintel::formats
