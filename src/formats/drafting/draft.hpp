#pragma once

#include "formats/drafting/census.hpp"

#include <span>
#include <string>

namespace lintel::formats::drafting {

struct Draft {
    std::string text; ///< a mapping file
    int guesses = 0;
    int questions = 0; ///< what it leaves to the user, a missing start or goal included
};

/// Each source's path is from the folder that the mapping will be in.
Draft draft_mapping(std::span<const Source> sources, const compile::Catalog& catalog);

} // namespace lintel::formats::drafting
