#include "kit/mapping.hpp"

#include "kit/catalog.hpp"
#include "kit/disk.hpp"
#include "kit/read.hpp"

namespace lintel::kit {

Draft draft_mapping(const std::vector<std::string>& paths, const std::map<std::string, std::string>& files,
                    const std::string& folder) {
    if (paths.empty()) {
        throw Refusal("call.invalid", "A mapping is drafted from at least one map.");
    }
    std::vector<formats::drafting::Source> sources;
    for (const std::string& path : paths) {
        try {
            if (!files.empty() && !files.contains(path)) {
                throw Refusal("file.missing", "It is not among the files.");
            }
            sources.push_back({files.empty() ? way_between(folder, path) : path,
                               files.empty()
                                   ? formats::read_project(read_file(path), catalog(), on_disk({}, path))
                                   : formats::read_project(files.at(path), catalog(), in_memory({}, path, files))});
        } catch (const Refusal& refusal) {
            throw about_file(refusal, path);
        }
    }
    return formats::drafting::draft_mapping(sources, catalog());
}

} // namespace lintel::kit
