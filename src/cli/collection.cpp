#include "cli/collection.hpp"

#include "base/paths.hpp"
#include "base/words.hpp"
#include "cards/read.hpp"
#include "cli/command.hpp"
#include "cli/output.hpp"
#include "kit/decks.hpp"
#include "kit/disk.hpp"
#include "kit/listing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

namespace lintel::cli {
namespace {

std::string environment_variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

/// The folder that the file really lies in, made if need be.
std::string prepare_folder_of(const std::string& path) {
    if (path == "-") {
        refuse_call("A collection is read and then replaced, so it must be a file.");
    }
    std::error_code error;
    const std::filesystem::path given = native_path(path);
    const std::filesystem::path real = std::filesystem::weakly_canonical(absolute_path(given), error);
    std::string folder = path_text((error ? "." / given : real).parent_path());
    make_folder(folder);
    return folder;
}

/// The lock is on the folder, because each write puts a new file in the old one's place.
platform::Hold lock_folder_of(const std::string& path) {
    const std::string folder = prepare_folder_of(path);
    std::error_code error;
    platform::Hold lock = platform::lock_folder(native_path(folder), error);
    if (error) {
        throw Refusal("file.lock", fmt::format("Cannot lock {}: {}.", folder, error.message()));
    }
    return lock;
}

} // namespace

std::string default_collection_path() {
    if (std::string path = environment_variable("LINTEL_COLLECTION"); !path.empty()) {
        return path;
    }
    if (const std::string data = environment_variable("XDG_DATA_HOME"); !data.empty()) {
        return data + "/lintel/collection.toml";
    }
    const std::string folder = platform::data_folder();
    if (folder.empty()) {
        refuse_call("There is no home folder to keep a collection in.", "Name a file, or set LINTEL_COLLECTION.");
    }
    return folder + "/lintel/collection.toml";
}

cards::Collection load_collection(const std::string& path) {
    std::error_code error;
    if (!std::filesystem::exists(native_path(path), error) && !error) {
        return {};
    }
    try {
        return cards::read_collection(kit::read_file(path));
    } catch (const Refusal& refusal) {
        throw cards::refusal_in_file(refusal, path);
    }
}

void require_collection(const std::string& path) {
    load_collection(path);
    prepare_folder_of(path);
    require_writable(path);
}

bool bank_rewards(run::Game& game, const std::string& path) {
    const std::vector<std::string> rewards = kit::rewards_of(game);
    if (rewards.empty()) {
        return false;
    }
    const platform::Hold lock = lock_folder_of(path);
    cards::Collection collection = load_collection(path);
    if (!kit::claim_rewards(game, collection)) {
        print_message(fmt::format("{} already has the cards of this game.\n", kit::printable(path)));
        return true;
    }
    const std::string text = destination_of(path) == Destination::old_file
                                 ? cards::edit_collection(kit::read_file(path), collection)
                                 : cards::write_collection(collection);
    if (text.size() > limits::file_bytes) {
        throw Refusal("limit.file", "With these cards the collection would be over the limit of 16 MiB for a file.");
    }
    write_whole(path, text);
    std::vector<std::string> added;
    for (const std::string& reward : rewards) {
        if (std::ranges::count(collection.holdings, reward, &cards::Collection::Holding::reference) > 0) {
            added.push_back(reward);
        } else {
            print_message(kit::printable(fmt::format("The reward {} names no card.", reward)) + "\n");
        }
    }
    if (!added.empty()) {
        print_message(kit::printable(fmt::format("Added to {}: {}.", path, listed(added, "and"))) + "\n");
    }
    return true;
}

} // namespace lintel::cli
