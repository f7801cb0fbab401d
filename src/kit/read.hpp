#pragma once

#include "formats/formats.hpp"

#include <lintel/options.hpp>
#include <map>
#include <string>
#include <string_view>

namespace lintel::kit {

using formats::Reading;

/// Reads a file of any format. The files that it names, such as tilesets, are looked for beside `path`, if one is
/// given. Throws a `Refusal` if it is unreadable.
Reading read(std::string_view bytes, const ReadOptions& options = {}, const std::string& path = {},
             const std::string& mapping_path = {});

/// How that finds those files.
formats::ReadOptions on_disk(const ReadOptions& options, const std::string& path, const std::string& mapping_path = {});
/// The same among `files`, which must outlive the result. A browser gives no folders, so a name alone will do too.
formats::ReadOptions in_memory(const ReadOptions& options, const std::string& path,
                               const std::map<std::string, std::string>& files);

/// Throws a `Refusal` for a mission graph, which has no squares to draw or to walk on.
const model::Dungeon& dungeon_of(const Reading& reading);

/// The sheet of a dungeon that was made from what was read. If that was a sheet, it is edited in place.
std::string sheet_of(const model::Dungeon& dungeon, const Reading& origin);

/// The same refusal, with `path` as the file of each diagnostic that names none.
Refusal about_file(const Refusal& refusal, const std::string& path);

/// The text that the lines and columns of a refusal refer to. Empty if the bytes are not text.
std::string quotable(std::string_view bytes);

} // namespace lintel::kit
