#pragma once

#include <string>
#include <string_view>

/// The studio is one HTML file, built apart from the program since it holds the core as WebAssembly.
namespace lintel::kit {

/// `$LINTEL_STUDIO`, or else beside the program or the library, or where it is installed. Throws a `Refusal` if it is
/// nowhere.
std::string studio_path();

/// The studio's page, made to play a sheet as soon as it opens.
std::string playable_page(std::string_view sheet);

} // namespace lintel::kit
