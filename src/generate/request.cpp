#include "generate/request.hpp"

#include "generate/settings.hpp"

#include <fmt/format.h>

#include <charconv>

namespace lintel::generate {
namespace {

std::string_view without_spaces_round(std::string_view text) {
    const std::size_t first = text.find_first_not_of(' ');
    return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(' ') - first + 1);
}

std::optional<std::int64_t> side_from(std::string_view text) {
    std::int64_t side = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), side);
    return error == std::errc{} && end == text.data() + text.size() && side >= 0 ? std::optional(side) : std::nullopt;
}

} // namespace

Size size_from(std::string_view text) {
    for (const std::string_view times : {"x", "X", "×"}) {
        const std::size_t cross = text.find(times);
        if (cross == std::string_view::npos) {
            continue;
        }
        const auto width = side_from(without_spaces_round(text.substr(0, cross)));
        const auto height = side_from(without_spaces_round(text.substr(cross + times.size())));
        if (width && height) {
            model::require_floor_within_limits(*width, *height);
            return {static_cast<int>(*width), static_cast<int>(*height)};
        }
    }
    throw Refusal("request.size", fmt::format("A size is a width and a height, such as 48x32, not \"{}\".", text));
}

void Request::add_setting(std::string_view assignment) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string_view::npos) {
        throw Refusal("setting.invalid",
                      fmt::format("A setting is KEY=VALUE, such as gas_trap=0.5, not \"{}\".", assignment));
    }
    const std::string_view key = without_spaces_round(assignment.substr(0, equals));
    const Value value = without_spaces_round(assignment.substr(equals + 1));
    Settings{}.set(key, value);
    settings.set(key, value);
}

} // namespace lintel::generate
