#include "cli/finding.hpp"

#include "base/paths.hpp"
#include "base/words.hpp"
#include "cli/output.hpp"
#include "document/text.hpp"
#include "kit/config.hpp"
#include "kit/disk.hpp"
#include "kit/read.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <set>

namespace lintel::cli {
namespace {

/// How a kind of dungeon is known among other files. It is by signs and not by parsing, so a broken one is found too.
struct Telltale {
    std::string_view extension;
    std::array<std::string_view, 2> signs; ///< both are in the text, less its spaces
    bool is_project = false;
};

constexpr auto telltales = std::to_array<Telltale>({
    {".tmx", {}, true},
    {".tmj", {}, true},
    {".ldtk", {}, true},
    {".json", {R"("tilewidth":)", R"("layers":)"}, true},
    {".json", {R"("jsonVersion":)", R"("defs":)"}, true},
    {".json", {R"("lintel":"dungeon")"}},
    {".json", {R"("rects":)", R"("doors":)"}},
    {".json", {R"("cell_bit":)"}},
    {".json", {R"("kind":"adventure")", R"("schema_version":)"}},
    {".toml", {"\n[[floor]]"}},
    {".toml", {"\n[floor]"}},
    {".toml", {"\n[[area]]"}},
    {".dot", {"label=\"s\""}},
    {".dot", {"label=\"s,"}},
    {".dot", {"label=s]"}},
    {".dot", {",s\""}},
});

/// A plain grid has a start, a goal and a row of rock.
bool shows_grid(std::string_view text) {
    const std::vector<std::string_view> rows = document::split(text, '\n');
    const auto has = [&](char glyph) {
        return std::ranges::any_of(rows, [&](std::string_view row) {
            return row.starts_with('#') && row.ends_with('#') && row.find(glyph) != std::string_view::npos;
        });
    };
    return has('@') && has('!');
}

bool shows_dungeon(const std::string& path, Finder::Sought sought) {
    std::string extension = lower_case(path_text(native_path(path).extension()));
    extension = extension == ".gv" ? ".dot" : extension;
    const auto is_possible = [&](const Telltale& each) {
        return each.extension == extension && (each.is_project || sought == Finder::Sought::dungeons);
    };
    const bool may_be_grid = extension == ".txt" && sought == Finder::Sought::dungeons;
    if (!may_be_grid && std::ranges::none_of(telltales, is_possible)) {
        return false;
    }
    const std::string bytes = kit::read_beside({}, path).value_or("");
    const std::string decoded = kit::quotable(bytes);
    std::string text = "\n" + (decoded.empty() ? bytes : decoded);
    std::erase_if(text, [](char each) { return each == ' ' || each == '\t'; });
    const auto holds = [&](std::string_view sign) { return text.find(sign) != std::string::npos; };
    if (may_be_grid) {
        return shows_grid(text);
    }
    const bool is_card = text.substr(0, text.find("\n[")).find("\ncard=") != std::string::npos;
    return !is_card && std::ranges::any_of(telltales, [&](const Telltale& each) {
        return is_possible(each) && std::ranges::all_of(each.signs, holds);
    });
}

} // namespace

Stamp Stamp::of(const std::string& path) {
    std::error_code error;
    const std::filesystem::path file = native_path(path);
    return {platform::time_of_change(file), std::filesystem::file_size(file, error)};
}

bool Finder::is_sought(const std::string& path) {
    const Stamp stamp = Stamp::of(path);
    const auto [known, is_new] = known_.try_emplace(path);
    if (is_new || known->second.first != stamp) {
        known->second = {stamp, shows_dungeon(path, sought_)};
    }
    return known->second.second;
}

void Finder::search(const std::string& folder, std::vector<std::string>& files) {
    std::error_code error;
    std::set<std::string> entries;
    for (std::filesystem::directory_iterator entry(native_path(folder), error); entry != end(entry);
         entry.increment(error)) {
        entries.insert(normal_path_text(entry->path()));
    }
    if (error) {
        throw Refusal(
            {{.code = "file.unreadable", .message = "Cannot read it: " + error.message() + ".", .file = folder}});
    }
    kit::Config config;
    try {
        config = kit::config_for(folder + "/any");
    } catch (const Refusal&) { // NOLINT(bugprone-empty-catch): reading any of the files reports it
    }
    for (const std::string& entry : entries) {
        const std::string name = entry.substr(entry.rfind('/') + 1);
        if (name.starts_with('.') || name == "node_modules" || config.excludes(entry)) {
            continue;
        }
        // A link to a folder may lead in a circle.
        if (is_folder(entry) && !platform::is_link(native_path(entry))) {
            search(entry, files);
        } else if (is_sought(entry)) {
            files.push_back(entry);
        }
    }
}

std::vector<Found> Finder::find(const std::vector<std::string>& paths) {
    std::vector<Found> found;
    for (const std::string& path : paths) {
        if (path == "-" || !is_folder(path)) {
            found.push_back({path, true});
            continue;
        }
        std::vector<std::string> files;
        search(path, files);
        if (files.empty()) {
            throw Refusal({{.code = "file.none_found",
                            .message = sought_ == Sought::dungeons ? "There is no dungeon in this folder or below it."
                                                                   : "There is no map in this folder or below it.",
                            .advice = "Name a file that has an unusual ending by itself.",
                            .file = path}});
        }
        for (std::string& file : files) {
            found.push_back({std::move(file)});
        }
    }
    return found;
}

} // namespace lintel::cli
