#include "base/diagnostic.hpp"

#include <algorithm>

namespace lintel {

std::string_view name_of(Severity severity) {
    constexpr std::array<std::string_view, 3> names{"error", "warning", "note"};
    return names.at(static_cast<std::size_t>(severity));
}

bool has_errors(const Diagnostics& diagnostics) {
    return std::ranges::any_of(diagnostics, [](const Diagnostic& each) { return each.severity == Severity::error; });
}

Refusal::Refusal(Diagnostics diagnostics, Blame blame) : diagnostics_(std::move(diagnostics)), blame_(blame) {}

Refusal::Refusal(std::string code, std::string message, SourcePosition source)
    : diagnostics_{{.code = std::move(code), .message = std::move(message), .source = source}} {}

const char* Refusal::what() const noexcept {
    return diagnostics_.empty() ? "Refused." : diagnostics_.front().message.c_str();
}

} // namespace lintel
