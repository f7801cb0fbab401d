#include "cli/overwriting.hpp"

#include "document/text.hpp"
#include "kit/disk.hpp"
#include "run/game.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::cli {
namespace {

std::optional<std::string> content_to_replace(const Output& output) {
    try {
        return kit::read_file(output.path, std::max(run::most_save_bytes, output.bytes.size()));
    } catch (const Refusal&) {
        return std::nullopt;
    }
}

} // namespace

Option force_option() {
    return {"--force", "", "Replace a file even if it may hold your own work"};
}

void require_replaceable(const Arguments& arguments, const Output& output, std::string_view disposable,
                         const std::function<bool(std::string_view bytes)>& is_disposable) {
    if (arguments.has("--force") || destination_of(output.path) != Destination::old_file) {
        return;
    }
    const std::optional<std::string> old = content_to_replace(output);
    if (!old || !(document::trimmed(*old).empty() || *old == output.bytes || is_disposable(*old))) {
        throw Refusal({{.code = "file.exists",
                        .message = fmt::format("{} is already there, and it is not {}.", output.path, disposable),
                        .advice = "Name another file, or add --force to replace it."}});
    }
}

} // namespace lintel::cli
