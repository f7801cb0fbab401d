#pragma once

#include <lintel/options.hpp>
#include <optional>
#include <string>
#include <vector>

namespace lintel::kit {

/// What a `lintel.toml` gives to the files in its folder and below.
struct Config {
    std::string path;         ///< empty if there is none
    std::string mapping;      ///< the text of this very file, or of the one that it names
    std::string mapping_path; ///< likewise
    CheckOptions check;
    bool strict = false;
    std::vector<std::string> exclude; ///< patterns for the files that a search of folders passes over

    bool excludes(const std::string& file) const;
};

/// The nearest `lintel.toml` in the folder of a file or above it. The search stops at the top of a Git repository.
std::optional<std::string> find_config(const std::string& file);

/// Throws a `Refusal` that names the config if it is at fault.
Config config_for(const std::string& file);

} // namespace lintel::kit
