#pragma once

#include "base/diagnostic.hpp"

#include <string>

namespace lintel::support {

/// "3:7 code: Message. Advice.", a line for each, to match with `HasSubstr`.
inline std::string said(const Diagnostics& diagnostics) {
    std::string text;
    for (const Diagnostic& each : diagnostics) {
        text += std::to_string(each.source.line) + ":" + std::to_string(each.source.column) + " " + each.code + ": " +
                each.message + " " + each.advice + "\n";
    }
    return text;
}

/// What the work's `Refusal` says, or "accepted".
template <typename Work>
std::string refusal_of(Work work) {
    try {
        work();
    } catch (const Refusal& refusal) {
        return said(refusal.diagnostics());
    }
    return "accepted";
}

inline std::string repeated(const std::string& text, int count) {
    std::string all;
    all.reserve(text.size() * count);
    for (int done = 0; done < count; ++done) {
        all += text;
    }
    return all;
}

} // namespace lintel::support
