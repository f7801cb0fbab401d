#include "formats/dot/dot.hpp"

#include "formats/dot/abstraction.hpp"

#include <fmt/format.h>

#include <set>

namespace lintel::formats {
namespace {

std::string dot_quoted(std::string_view text) {
    std::string out = "\"";
    for (const char each : text) {
        if (each == '"' || each == '\\') {
            out += '\\';
        }
        out += static_cast<unsigned char>(each) < ' ' ? ' ' : each;
    }
    return out + '"';
}

std::string label_of(std::string_view first, int small_keys, const std::vector<std::string>& parts) {
    std::string label(first);
    const auto add = [&](std::string_view tag) { label.append(label.empty() ? "" : ",").append(tag); };
    for (int key = 0; key < small_keys; ++key) {
        add("k");
    }
    std::set<std::string_view> said;
    for (const std::string& part : parts) {
        if (said.insert(part).second) {
            add(part);
        }
    }
    return label;
}

/// A room's name is no part of its label, where a word of it could be taken for a tag.
std::string graph_text(const Mission& mission, const std::vector<std::string>& switches) {
    std::string out = "digraph {\n";
    for (std::size_t index = 0; index < switches.size(); ++index) {
        out += fmt::format("  // S{} is {}\n", index + 1, dot_quoted(switches[index]));
    }
    if (!mission.starts_with.empty()) {
        out += fmt::format("  starts_with=\"{}\"\n", label_of("", 0, mission.starts_with));
    }
    out += "  node [shape=box, style=rounded, label=\"\"]\n";
    for (int index = 0; index < std::ssize(mission.rooms); ++index) {
        const Mission::Room& room = mission.rooms[index];
        const bool is_start = index == mission.start;
        const std::string label = label_of(is_start    ? (room.goal ? "s,t" : "s")
                                           : room.goal ? "t"
                                                       : "",
                                           room.small_keys, room.gives);
        out += fmt::format("  {0} [label=\"{1}\", xlabel={0}{2}]\n", dot_quoted(room.name), label,
                           is_start || room.goal ? ", penwidth=3" : "");
    }
    for (const Mission::Passage& passage : mission.passages) {
        const std::string label = label_of("", passage.spends_key ? 1 : 0, passage.needs);
        out +=
            fmt::format("  {} -> {}{}\n", dot_quoted(mission.rooms[passage.from].name),
                        dot_quoted(mission.rooms[passage.to].name), label.empty() ? "" : " [label=\"" + label + "\"]");
    }
    return out + "}\n";
}

} // namespace

std::string write_dot(const Mission& mission) {
    return graph_text(mission, {});
}

std::string write_dot(const rules::Rules& rules, Diagnostics& losses) {
    const dot::Abstraction abstraction = dot::abstract(rules, losses);
    return graph_text(abstraction.mission, abstraction.switches);
}

} // namespace lintel::formats
