#include "cli/command.hpp"

#include "base/diagnostic.hpp"

#include <charconv>
#include <fmt/format.h>

namespace lintel::cli {

void Arguments::add(std::string_view name, std::vector<std::string> values) {
    values_.emplace(name, std::move(values));
}

std::optional<std::string> Arguments::text(std::string_view name) const {
    const std::vector<std::string> all = texts(name);
    return all.empty() ? std::nullopt : std::optional(all.back());
}

std::vector<std::string> Arguments::texts(std::string_view name) const {
    const auto found = values_.find(name);
    return found == values_.end() ? std::vector<std::string>{} : found->second;
}

std::optional<std::int64_t> Arguments::integer(std::string_view name, std::int64_t least, std::int64_t most) const {
    const std::optional<std::string> typed = text(name);
    if (!typed) {
        return std::nullopt;
    }
    const std::optional<std::int64_t> number = whole_number(*typed);
    if (!number || *number < least || *number > most) {
        refuse_call(
            fmt::format("{} takes a whole number from {} to the limit of {}, not \"{}\".", name, least, most, *typed));
    }
    return number;
}

std::optional<std::int64_t> whole_number(std::string_view text) {
    std::int64_t number = 0;
    const char* const end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, number); // NOLINT(*-stringview-data-usage)
    return error == std::errc{} && stop == end ? std::optional(number) : std::nullopt;
}

void refuse_call(std::string message, std::string advice) {
    throw Refusal({{.code = "call.invalid", .message = std::move(message), .advice = std::move(advice)}});
}

} // namespace lintel::cli
