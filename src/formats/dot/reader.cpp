#include "formats/dot/dot.hpp"

#include "document/text.hpp"
#include "formats/dot/graph.hpp"
#include "formats/dot/lexer.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace lintel::formats {
namespace {

/// Counted over all rooms and edges, as one default label is copied to each.
constexpr std::int64_t most_label_tags = 4'000'000;

/// What one label says, whether it is a room's or an edge's.
struct LabelTags {
    bool s = false;
    bool t = false;
    int k = 0;
    std::vector<std::string> parts;
};

bool is_part_tag(std::string_view tag) {
    constexpr std::size_t longest = 16;
    return tag == "K" || tag == "I" ||
           (tag.starts_with('S') && tag.size() <= longest &&
            tag.find_first_not_of("0123456789", 1) == std::string_view::npos);
}

/// A pasted no-break space would turn the tags beside it into decoration, and so open a lock.
std::string with_plain_spaces(std::string_view text) {
    std::string plain;
    while (!text.empty()) {
        const char32_t character = document::take_character(text);
        const bool is_space =
            std::u32string_view(U"\u00A0\u2009\u200B\u202F\u3000").find(character) != std::u32string_view::npos;
        plain += is_space ? " " : document::encode_character(character);
    }
    return plain;
}

/// Commas and white space part the tags, and so do Graphviz's line breaks: `\n`, `\l` and `\r`.
LabelTags tags_in(std::string_view text) {
    LabelTags tags;
    const std::string plain = with_plain_spaces(text);
    for (std::string_view label = plain; !label.empty();) {
        const std::string_view tag = label.substr(0, label.find_first_of(", \t\n\\"));
        tags.s = tags.s || tag == "s";
        tags.t = tags.t || tag == "t";
        tags.k += tag == "k" ? 1 : 0;
        if (is_part_tag(tag)) {
            tags.parts.emplace_back(tag);
        }
        label.remove_prefix(tag.size());
        label.remove_prefix(std::min<std::size_t>(label.size(), label.starts_with('\\') ? 2 : 1));
    }
    std::ranges::sort(tags.parts);
    tags.parts.erase(std::unique(tags.parts.begin(), tags.parts.end()), tags.parts.end());
    return tags;
}

void report_start_and_goal(const rules::Mission& mission, const std::vector<int>& starts, Diagnostics& diagnostics) {
    if (starts.empty()) {
        diagnostics.push_back({.code = "start.missing",
                               .message = "No room is the start.",
                               .advice = "Give one room the tag s: entrance [label=\"s\"]."});
    }
    for (std::size_t index = 1; index < starts.size(); ++index) {
        const rules::Mission::Room& room = mission.rooms[starts[index]];
        diagnostics.push_back(
            {.code = "start.duplicate",
             .message = fmt::format("Room {} is a second start, after room {}.", document::quoted(room.name),
                                    document::quoted(mission.rooms[starts[0]].name)),
             .advice = "Keep the tag s on one room.",
             .source = room.source});
    }
    if (std::ranges::none_of(mission.rooms, &rules::Mission::Room::goal)) {
        diagnostics.push_back({.code = "goal.missing",
                               .message = "No room is the goal.",
                               .advice = "Give a room the tag t: vault [label=\"t\"]."});
    }
}

} // namespace

bool looks_like_dot(std::string_view text) {
    try {
        dot::Lexer lexer(text);
        dot::Token token = lexer.next();
        if (token.is_keyword("strict")) {
            token = lexer.next();
        }
        if (!token.is_keyword("graph")) {
            return token.is_keyword("digraph");
        }
        return lexer.next().is("{") || lexer.next().is("{");
    } catch (const Refusal&) {
        return false;
    }
}

rules::Mission read_dot(std::string_view text, Diagnostics& diagnostics) {
    const dot::Graph graph = dot::parse_graph(text);
    std::vector<LabelTags> labels;
    labels.reserve(graph.labels.size());
    for (const dot::Graph::Label& label : graph.labels) {
        labels.push_back(tags_in(label.text));
    }
    std::int64_t tag_count = 0;
    const auto use = [&](int label) -> const LabelTags& {
        tag_count += std::ssize(labels[label].parts) + labels[label].k;
        if (tag_count > most_label_tags) {
            throw Refusal("limit.tags", fmt::format("The graph is over the limit of {} tags.", most_label_tags),
                          graph.labels[label].source);
        }
        return labels[label];
    };

    rules::Mission mission{.starts_with = tags_in(graph.starts_with).parts};
    std::vector<int> starts;
    for (const dot::Graph::Node& node : graph.nodes) {
        const LabelTags& tags = use(node.label);
        if (tags.s) {
            starts.push_back(static_cast<int>(mission.rooms.size()));
        }
        mission.rooms.push_back(
            {.name = node.name, .goal = tags.t, .small_keys = tags.k, .gives = tags.parts, .source = node.source});
    }
    const auto join = [&](int from, int to, const dot::Graph::Edge& edge) {
        if (const LabelTags& tags = use(edge.label); !tags.s) {
            mission.passages.push_back(
                {.from = from, .to = to, .needs = tags.parts, .spends_key = tags.k > 0, .source = edge.source});
        }
    };
    for (const dot::Graph::Edge& edge : graph.edges) {
        join(edge.from, edge.to, edge);
        if (!graph.directed) {
            join(edge.to, edge.from, edge);
        }
    }
    mission.start = starts.empty() ? 0 : starts.front();
    report_start_and_goal(mission, starts, diagnostics);
    if (graph.redrawn_arrow) {
        diagnostics.push_back({.code = "dot.dir_ignored",
                               .severity = Severity::warning,
                               .message = "\"dir\" changes only the picture: an edge leads one way, as it is written.",
                               .advice = "For a way back, write a second edge.",
                               .source = graph.redrawn_arrow});
    }
    return mission;
}

} // namespace lintel::formats
