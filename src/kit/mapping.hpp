#pragma once

#include "formats/drafting/draft.hpp"

#include <map>
#include <string>
#include <vector>

namespace lintel::kit {

using formats::drafting::Draft;

/// One mapping for some maps of Tiled's or projects of LDtk's, which is to lie in `folder`. If there are `files`, they
/// are read in place of the disk. Throws a `Refusal` that names a file which is neither.
Draft draft_mapping(const std::vector<std::string>& paths, const std::map<std::string, std::string>& files = {},
                    const std::string& folder = {});

} // namespace lintel::kit
