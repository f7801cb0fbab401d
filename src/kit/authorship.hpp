#pragma once

#include "model/dungeon.hpp"

#include <string>
#include <string_view>

/// Tells the files that Lintel wrote, and can write again, from those that hold somebody's work.
namespace lintel::kit {

/// The sheet of a generated dungeon, with a hash of that very text in `[generated]`.
std::string sheet_with_hash(model::Dungeon dungeon);

/// Whether a sheet still has the text that its hash was made from. Its encoding and line ends have no say.
bool is_unedited_sheet(std::string_view bytes);

/// The picture, with a text chunk that names Lintel as its maker.
std::string signed_png(std::string png);

/// Whether the bytes are what the export format of this name writes, or one of its companion files. Never true of a
/// sheet, which is written to be edited.
bool is_own_export(std::string_view format, std::string_view bytes);

/// Whether they are a picture or a document of this format, by whatever program. Never true of a format that people
/// write dungeons or prose in.
bool is_picture_in(std::string_view format, std::string_view bytes);

} // namespace lintel::kit
