#include "sheet/fence.hpp"

#include "document/text.hpp"

namespace lintel::sheet {
namespace {

using document::Lines;
using document::trimmed;

/// The line that opens a Markdown code block, or 0. Prose may come before it, but nothing that could be data: a
/// sheet's description may hold a code block of its own.
int opening_fence(const Lines& lines, bool tildes_are_a_fence) {
    for (int number = 1; number <= lines.count(); ++number) {
        const std::string_view line = trimmed(lines[number]);
        if (line.starts_with("```") || (tildes_are_a_fence && line.starts_with("~~~"))) {
            return number;
        }
        if (line.find_first_of("={<") != std::string_view::npos) {
            break;
        }
    }
    return 0;
}

} // namespace

std::string unfenced(std::string text) {
    // In a plain grid, ~~~ is water.
    const bool tildes = text.find("~~~") != std::string::npos &&
                        (text.find("[floor]") != std::string::npos || text.starts_with("~~~text"));
    if (!tildes && text.find("```") == std::string::npos) {
        return text;
    }
    const Lines lines(text);
    const int opening = opening_fence(lines, tildes);
    if (opening == 0) {
        return text;
    }
    const std::string_view mark = trimmed(lines[opening]).substr(0, 3);
    int closing = lines.count();
    while (closing > opening && !(trimmed(lines[closing]).starts_with(mark) &&
                                  trimmed(lines[closing]).find_first_not_of(mark) == std::string_view::npos)) {
        --closing;
    }
    // In chat, the marks may share their lines with the first row and the last.
    const std::string_view after_mark = trimmed(lines[opening]).substr(mark.size());
    std::string inside(opening - 1, '\n');
    inside.append(after_mark.find_first_of("#.@[") == 0 ? after_mark : "") += '\n';
    for (int number = opening + 1; number <= (closing > opening ? closing - 1 : lines.count()); ++number) {
        inside.append(lines[number]) += '\n';
    }
    if (closing == opening && trimmed(inside).ends_with("```")) {
        inside.resize(inside.rfind("```"));
    }
    return inside;
}

} // namespace lintel::sheet
