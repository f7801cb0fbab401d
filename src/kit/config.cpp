#include "kit/config.hpp"

#include "base/paths.hpp"
#include "document/fields.hpp"
#include "document/text.hpp"
#include "document/toml.hpp"
#include "formats/mapping/selector.hpp"
#include "kit/disk.hpp"
#include "kit/read.hpp"

#include <algorithm>
#include <filesystem>

namespace lintel::kit {
namespace {

void read_check_options(const Value& table, Config& config, Diagnostics& faults) {
    document::Fields fields(table, "[check]", faults);
    config.check.have = fields.texts("have");
    config.check.require = fields.texts("require");
    config.check.budget = fields.integer("budget", 1);
    config.strict = fields.boolean("strict").value_or(false);
    config.exclude = fields.texts("exclude");
    fields.finish();
}

Config read_config(const std::string& path) {
    Config config{.path = path, .mapping = read_file(path), .mapping_path = path};
    const Value root = document::parse_toml(document::decode_text(config.mapping));
    Diagnostics faults;
    document::Fields fields(root, "a lintel.toml that names its mapping", faults);
    document::require_format(fields, 1, "lintel.toml");
    read_check_options(fields.table("check"), config, faults);
    for (const std::string_view option : {"strict", "have", "require", "budget", "exclude"}) {
        if (!fields.any(option).is_null()) {
            fields.invalid(option, document::quoted(option) + " is an option of check.", "Put it under [check].");
        }
    }
    if (const std::optional<std::string> name = fields.text("mapping")) {
        config.mapping_path = path_beside(path, *name);
        const std::optional<std::string> bytes = read_beside(path, *name);
        config.mapping = bytes.value_or("");
        if (!bytes) {
            fields.invalid("mapping", "The mapping " + document::quoted(*name) + " cannot be opened.",
                           "Give its path from the folder of this file.");
        }
        fields.finish();
    }
    if (has_errors(faults)) {
        throw Refusal(std::move(faults));
    }
    return config;
}

} // namespace

bool Config::excludes(const std::string& file) const {
    const std::string inside = way_between(folder_of(path), file);
    return std::ranges::any_of(exclude, [&](std::string pattern) {
        pattern.erase(pattern.find_last_not_of('/') + 1);
        return formats::matches_path(pattern, inside) || formats::matches_path(pattern + "/*", inside);
    });
}

std::optional<std::string> find_config(const std::string& file) {
    const std::filesystem::path own = native_path(whole_path(file));
    std::error_code error;
    for (std::filesystem::path folder = own.parent_path();; folder = folder.parent_path()) {
        const std::filesystem::path config = folder / "lintel.toml";
        if (config != own && std::filesystem::is_regular_file(config, error)) {
            return is_absolute(native_path(file)) ? path_text(config) : way_between({}, path_text(config));
        }
        if (!folder.has_relative_path() || std::filesystem::exists(folder / ".git", error)) {
            return std::nullopt;
        }
    }
}

Config config_for(const std::string& file) {
    const std::optional<std::string> path = find_config(file);
    try {
        return path ? read_config(*path) : Config{};
    } catch (const Refusal& refusal) {
        throw about_file(refusal, *path);
    }
}

} // namespace lintel::kit
