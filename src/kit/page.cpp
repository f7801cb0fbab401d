#include "kit/page.hpp"

#include "document/json.hpp"
#include "kit/disk.hpp"

#include <cstdlib>
#include <filesystem>
#include <fmt/format.h>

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

} // namespace

std::string studio_path() {
    namespace files = std::filesystem;
    // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing here sets the environment.
    if (const char* chosen = std::getenv("LINTEL_STUDIO"); chosen != nullptr && *chosen != '\0') {
        return chosen;
    }
    std::error_code ignored;
    const files::path folder = files::read_symlink("/proc/self/exe", ignored).parent_path();
    for (const files::path& path : {folder / "lintel-studio.html", folder / "../share/lintel/lintel-studio.html",
                                    files::path(LINTEL_DATA_FOLDER "/lintel-studio.html")}) {
        if (path.is_absolute() && files::is_regular_file(path, ignored)) {
            return path.lexically_normal().string();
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
