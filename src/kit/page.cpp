#include "kit/page.hpp"

#include "base/paths.hpp"
#include "document/json.hpp"
#include "kit/disk.hpp"

#include <cstdlib>
#include <filesystem>
#include <fmt/format.h>
#include <vector>

#ifdef _WIN32
#include <windows.h>
#elif !defined(__EMSCRIPTEN__)
#include <dlfcn.h>
#endif

namespace lintel::kit {
namespace {

/// studio/index.html has this tag, with `null` in it.
constexpr std::string_view slot_tag = R"(<script id="dungeon" type="application/json">)";
constexpr std::string_view empty_slot = "null";

/// With no `<` in it, nothing in a sheet can close the tag.
std::string script_safe_json(std::string_view text) {
    std::string safe;
    for (const char letter : document::print_json(text)) {
        safe += letter == '<' ? std::string_view("\\u003c") : std::string_view(&letter, 1);
    }
    return safe;
}

/// The library that holds this code, and the program that runs it. They may be one file.
std::vector<std::filesystem::path> running_files() {
    std::vector<std::filesystem::path> files;
#ifdef _WIN32
    HMODULE library = nullptr;
    GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                       slot_tag.data(), &library);
    for (const HMODULE each : {library, HMODULE{}}) {
        std::wstring name(UNICODE_STRING_MAX_CHARS, L'\0');
        name.resize(GetModuleFileNameW(each, name.data(), UNICODE_STRING_MAX_CHARS));
        files.emplace_back(name);
    }
#elif !defined(__EMSCRIPTEN__)
    std::error_code ignored;
    // For a program, macOS gives its path here, and Linux only the name that it was called by.
    if (Dl_info found{};
        dladdr(&slot_tag, &found) != 0 && std::string_view(found.dli_fname).find('/') != std::string_view::npos) {
        files.push_back(std::filesystem::canonical(found.dli_fname, ignored));
    }
    files.push_back(std::filesystem::read_symlink("/proc/self/exe", ignored));
#endif
    return files;
}

} // namespace

std::string studio_path() {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing here sets the environment.
    if (const char* chosen = std::getenv("LINTEL_STUDIO"); chosen != nullptr && *chosen != '\0') {
        return chosen;
    }
    std::vector<std::filesystem::path> folders;
    for (const std::filesystem::path& file : running_files()) {
        folders.insert(folders.end(), {file.parent_path(), file.parent_path() / "../share/lintel"});
    }
    folders.push_back(native_path(LINTEL_DATA_FOLDER));
    for (const std::filesystem::path& folder : folders) {
        const std::filesystem::path page = folder / "lintel-studio.html";
        if (std::error_code ignored; page.is_absolute() && std::filesystem::is_regular_file(page, ignored)) {
            return normal_path_text(page);
        }
    }
    throw Refusal({{.code = "studio.missing",
                    .message = "The studio's page, lintel-studio.html, is not installed.",
                    .advice = "Build it with `make studio`, or set LINTEL_STUDIO to its path."}});
}

std::string playable_page(std::string_view sheet) {
    const std::string path = studio_path();
    std::string page = read_file(path);
    const std::size_t slot = page.find(fmt::format("{}{}<", slot_tag, empty_slot));
    if (slot == std::string::npos) {
        throw Refusal("studio.missing", fmt::format("{} is not the studio's page.", path));
    }
    return page.replace(slot + slot_tag.size(), empty_slot.size(), script_safe_json(sheet));
}

} // namespace lintel::kit
