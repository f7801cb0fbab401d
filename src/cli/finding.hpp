#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace lintel::cli {

/// Changes whenever the file does, and when it comes or goes.
struct Stamp {
    std::int64_t time = 0;
    std::uintmax_t size = 0;

    static Stamp of(const std::string& path);
    friend bool operator==(const Stamp&, const Stamp&) = default;
};

struct Found {
    std::string path;
    bool is_named = false; ///< on the command line, and not found in a folder
};

/// Puts the files of a folder, at any depth and in order, in place of its name.
class Finder {
public:
    enum class Sought { dungeons, projects };

    explicit Finder(Sought sought) : sought_(sought) {}

    /// Throws a `Refusal` for a folder that has none: a check of nothing must not pass.
    std::vector<Found> find(const std::vector<std::string>& paths);

private:
    void search(const std::string& folder, std::vector<std::string>& files);
    bool is_sought(const std::string& path);

    Sought sought_;
    std::map<std::string, std::pair<Stamp, bool>> known_; ///< so that a watch reads only what has changed
};

} // namespace lintel::cli
