#pragma once

#include <string>

namespace lintel::sheet {

/// A map that is pasted from a chat or a page often comes in a Markdown code block. This blanks all that lies outside
/// the block, so every line keeps its number. Other text comes back as it is.
std::string unfenced(std::string text);

} // namespace lintel::sheet
