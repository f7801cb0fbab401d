#include "cli/collection.hpp"

#include "base/words.hpp"
#include "cards/read.hpp"
#include "cli/command.hpp"
#include "cli/output.hpp"
#include "kit/decks.hpp"
#include "kit/disk.hpp"
#include "kit/listing.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <filesystem>
#include <sys/file.h>
#include <unistd.h>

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
    const std::filesystem::path real = std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
    std::string folder = (error ? std::filesystem::path(".") / path : real).parent_path().string();
    make_folder(folder);
    return folder;
}

/// The lock is on the folder, because each write puts a new file in the old one's place.
class FolderLock {
public:
    explicit FolderLock(const std::string& folder) : descriptor_(::open(folder.c_str(), O_RDONLY | O_CLOEXEC)) {
        while (::flock(descriptor_, LOCK_EX) != 0) {
            if (const int cause = errno; cause != EINTR) {
                ::close(descriptor_);
                throw Refusal("file.lock", fmt::format("Cannot lock {}: {}.", folder, std::strerror(cause)));
            }
        }
    }
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;
    ~FolderLock() { ::close(descriptor_); }

private:
    int descriptor_;
};

} // namespace

std::string default_collection_path() {
    if (std::string path = environment_variable("LINTEL_COLLECTION"); !path.empty()) {
        return path;
    }
    if (const std::string data = environment_variable("XDG_DATA_HOME"); !data.empty()) {
        return data + "/lintel/collection.toml";
    }
    const std::string home = environment_variable("HOME");
    if (home.empty()) {
        refuse_call("There is no home folder to keep a collection in.", "Name a file, or set LINTEL_COLLECTION.");
    }
    return home + "/.local/share/lintel/collection.toml";
}

cards::Collection load_collection(const std::string& path) {
    std::error_code error;
    if (!std::filesystem::exists(path, error) && !error) {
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
    const FolderLock lock(prepare_folder_of(path));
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
