#include "cards/files.hpp"

#include "base/diagnostic.hpp"
#include "document/text.hpp"

#include <fmt/format.h>

#include <memory>
#include <set>

namespace lintel::cards {
namespace {

constexpr int most_folders = 10'000;

/// Walks the folders that a pattern leads to, each once for each of its segments.
class Search {
public:
    Search(std::string_view pattern, const Files& files) : pattern_(pattern), files_(files) {}

    std::set<std::string> descend(const std::set<std::string>& folders, std::string_view segment) {
        if (segment == "**") {
            return with_all_below(folders);
        }
        std::set<std::string> found;
        for (const std::string& folder : folders) {
            if (!is_pattern(segment)) {
                found.insert(beside(folder, std::string(segment) + "/"));
                continue;
            }
            for (const std::string& name : list(folder)) {
                if (name.ends_with('/') && is_shown(segment, std::string_view(name).substr(0, name.size() - 1))) {
                    found.insert(folder + name);
                }
            }
        }
        return found;
    }

    std::vector<std::string> files_in(const std::set<std::string>& folders, std::string_view segment) {
        std::set<std::string> found;
        for (const std::string& folder : folders) {
            for (const std::string& name : list(folder)) {
                if (!name.ends_with('/') && is_shown(segment, name)) {
                    found.insert(folder + name);
                }
            }
        }
        return {found.begin(), found.end()};
    }

private:
    static bool is_shown(std::string_view segment, std::string_view name) {
        return (!name.starts_with('.') || segment.starts_with('.')) && matches(segment, name);
    }

    std::set<std::string> with_all_below(std::set<std::string> folders) {
        // A folder sorts before all that lie in it, so this loop comes to those that it adds.
        for (const std::string& folder : folders) {
            for (const std::string& name : list(folder)) {
                if (name.ends_with('/') && !name.starts_with('.')) {
                    folders.insert(folder + name);
                }
            }
        }
        return folders;
    }

    std::vector<std::string> list(const std::string& folder) {
        if (++listed_ > most_folders) {
            throw Refusal("limit.folders", fmt::format("{} leads through more than {} folders, which is the limit.",
                                                       document::quoted(pattern_), most_folders));
        }
        return files_.list(folder);
    }

    std::string_view pattern_;
    const Files& files_;
    int listed_ = 0;
};

} // namespace

Files files_in_memory(std::map<std::string, std::string> files) {
    const auto held = std::make_shared<std::map<std::string, std::string>>();
    for (auto& [path, bytes] : files) {
        (*held)[beside("", path)] = std::move(bytes);
    }
    const auto read = [held](const std::string& path) -> std::optional<std::string> {
        const auto found = held->find(beside("", path));
        return found == held->end() ? std::nullopt : std::optional(found->second);
    };
    const auto list = [held](const std::string& folder) {
        std::vector<std::string> names;
        for (auto file = held->lower_bound(folder); file != held->end() && file->first.starts_with(folder); ++file) {
            const std::size_t slash = file->first.find('/', folder.size());
            std::string name = file->first.substr(0, slash == std::string::npos ? slash : slash + 1);
            name.erase(0, folder.size());
            if (names.empty() || names.back() != name) {
                names.push_back(std::move(name));
            }
        }
        return names;
    };
    return {read, list};
}

std::string beside(std::string_view file, std::string_view path) {
    const bool has_drive = path.find(":/") == 1;
    const std::string whole =
        std::string(path.starts_with('/') || has_drive ? "" : file.substr(0, file.rfind('/') + 1)).append(path);
    std::vector<std::string_view> segments;
    for (const std::string_view segment : document::split(whole, '/')) {
        if (segment == ".." && !segments.empty() && segments.back() != "..") {
            segments.pop_back();
        } else if (!segment.empty() && segment != ".") {
            segments.push_back(segment);
        }
    }
    // On Windows, two slashes begin the name of a server.
    std::string joined = whole.starts_with("//") && !segments.empty() ? "//" : whole.starts_with('/') ? "/" : "";
    for (const std::string_view segment : segments) {
        joined.append(segment) += '/';
    }
    if (!segments.empty() && !whole.ends_with('/')) {
        joined.pop_back();
    }
    return joined;
}

bool is_pattern(std::string_view path) {
    return path.find_first_of("*?") != std::string_view::npos;
}

bool matches(std::string_view pattern, std::string_view name) {
    // Only the last star need ever take more, so there is one place to go back to.
    std::optional<std::string_view> after_star;
    std::string_view unswallowed;
    while (!name.empty()) {
        if (pattern.starts_with('*')) {
            pattern.remove_prefix(1);
            after_star = pattern;
            unswallowed = name;
        } else if (pattern.starts_with('?')) {
            pattern.remove_prefix(1);
            document::take_character(name);
        } else if (pattern.starts_with(name.front())) {
            pattern.remove_prefix(1);
            name.remove_prefix(1);
        } else if (after_star) {
            document::take_character(unswallowed);
            pattern = *after_star;
            name = unswallowed;
        } else {
            return false;
        }
    }
    return pattern.find_first_not_of('*') == std::string_view::npos;
}

std::vector<std::string> expand(std::string_view file, std::string_view pattern, const Files& files) {
    std::vector<std::string_view> segments = document::split(pattern, '/');
    if (segments.back() == "**") {
        segments.emplace_back("*.toml");
    }
    Search search(pattern, files);
    std::set<std::string> folders{beside(file, pattern.starts_with('/') ? "/" : "")};
    for (std::size_t index = 0; index + 1 < segments.size(); ++index) {
        if (!segments[index].empty()) {
            folders = search.descend(folders, segments[index]);
        }
    }
    return search.files_in(folders, segments.back());
}

} // namespace lintel::cards
