#include "formats/dot/dot.hpp"

#include "document/text.hpp"
#include "formats/dot/graph.hpp"
#include "formats/dot/lexer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace lintel::formats {
namespace {

/// Counted over all rooms and edges, as one default label is copied to each.
constexpr std::int64_t most_label_tags = 4'000'000;

void report_start_and_goal(const Mission& mission, const std::vector<int>& starts, Diagnostics& diagnostics) {
    if (starts.empty()) {
        diagnostics.push_back({.code = "start.missing",
                               .message = "No room is the start.",
                               .advice = "Give one room the tag s: entrance [label=\"s\"]."});
    }
    for (std::size_t index = 1; index < starts.size(); ++index) {
        const Mission::Room& room = mission.rooms[starts[index]];
        diagnostics.push_back(
            {.code = "start.duplicate",
             .message = fmt::format("Room {} is a second start, after room {}.", document::quoted(room.name),
                                    document::quoted(mission.rooms[starts[0]].name)),
             .advice = "Keep the tag s on one room.",
             .source = room.source});
    }
    if (std::ranges::none_of(mission.rooms, &Mission::Room::goal)) {
        diagnostics.push_back({.code = "goal.missing",
                               .message = "No room is the goal.",
                               .advice = "Give a room the tag t: vault [label=\"t\"]."});
    }
}

class MissionReader {
public:
    MissionReader(const dot::Graph& graph, Diagnostics& diagnostics) : graph_(graph), diagnostics_(diagnostics) {}

    Mission run() {
        std::vector<int> starts;
        for (const Graph::Node& node : graph_.nodes) {
            const dot::Tags tags = tags_of(node);
            if (tags.s) {
                starts.push_back(static_cast<int>(mission_.rooms.size()));
            }
            mission_.rooms.push_back(
                {.name = node.name, .goal = tags.t, .small_keys = tags.k, .gives = tags.parts, .source = node.source});
        }
        std::ranges::for_each(graph_.edges, [&](const Graph::Edge& edge) { add_edge(edge); });
        const dot::Tags brought = tags_of(graph_.starts_with, false);
        mission_.starts_with = brought.parts;
        if (!starts.empty()) {
            mission_.start = starts.front();
            mission_.rooms[mission_.start].small_keys += brought.k;
        }
        report_start_and_goal(mission_, starts, diagnostics_);
        return std::move(mission_);
    }

private:
    using Graph = dot::Graph;

    /// Each kind is reported once: a default may repeat it on a million edges.
    void warn(const std::string& code, std::string message, std::string advice, SourcePosition source) {
        if (warned_.insert(code).second) {
            diagnostics_.push_back({code, Severity::warning, std::move(message), std::move(advice), {}, source});
        }
    }

    const dot::Text& text(const Graph::Attributes& attributes, Graph::Attribute which) const {
        return graph_.texts[attributes.at(which)];
    }

    const dot::Tags& tags_of(const dot::Text& label, bool is_record) {
        const auto [found, is_new] = labels_.try_emplace({&label, is_record});
        if (is_new) {
            found->second = dot::tags_in(dot::shown_text(label, is_record));
        }
        count(found->second, label);
        return found->second;
    }

    void count(const dot::Tags& tags, const dot::Text& label) {
        if (!tags.doubtful.empty() && !warned_.contains("dot.tag_unclear")) {
            warn("dot.tag_unclear",
                 fmt::format("{} is one word, so it is taken as decoration and not as a tag.",
                             document::quoted(tags.doubtful)),
                 "Put a comma or a space on each side of a tag.", label.source);
        }
        tag_count_ += std::ssize(tags.parts) + tags.k;
        if (tag_count_ > most_label_tags) {
            throw Refusal("limit.tags", fmt::format("The graph is over the limit of {} tags.", most_label_tags),
                          label.source);
        }
    }

    dot::Tags tags_of(const Graph::Node& node) {
        const std::string& shape = text(node.attributes, Graph::shape).written;
        const dot::Text& label = text(node.attributes, Graph::label);
        dot::Tags tags = tags_of(label, shape == "record" || shape == "Mrecord");
        // Lintel's own export shows each room's name beside it.
        if (const dot::Text& beside = text(node.attributes, Graph::xlabel); beside.written != node.name) {
            tags.add(tags_of(beside, false));
        }
        const bool shows_name = node.attributes[Graph::label] == 0 || label.written == "\\N";
        if (shows_name && tags.empty() && node.name.find(' ') == std::string::npos &&
            !dot::tags_in(node.name).empty()) {
            warn("dot.name_is_tag",
                 fmt::format("The room {} is drawn with its name, but a name is not a tag.",
                             document::quoted(node.name)),
                 "Give it a label: the tag if you mean one, and any other text if not.", node.source);
        }
        return tags;
    }

    /// A label that draws the names of its edge's ends says something else on each edge.
    dot::Tags tags_of(const dot::Text& label, const Graph::Edge& edge) {
        const auto [names_ends, is_new] = names_ends_.try_emplace(&label);
        names_ends->second = is_new ? dot::with_names_of_ends(label, "", "", true).has_value() : names_ends->second;
        if (!names_ends->second) {
            return tags_of(label, false);
        }
        const dot::Text named =
            dot::with_names_of_ends(label, graph_.nodes[edge.from].name, graph_.nodes[edge.to].name, graph_.directed)
                .value();
        constexpr int bytes_per_tag = 64;
        tag_count_ += (std::ssize(label.written) + std::ssize(named.written)) / bytes_per_tag;
        dot::Tags tags = dot::tags_in(dot::shown_text(named, false));
        const dot::Tags& bare = tags_of(label, false);
        if (tags.s != bare.s || tags.k != bare.k || tags.parts != bare.parts) {
            warn("dot.name_is_tag",
                 "This label draws the name of a room, which changes its tags. They are read as drawn.",
                 "Write the tags themselves, or give the room another name.", label.source);
        }
        count(tags, label);
        return tags;
    }

    void add_edge(const Graph::Edge& edge) {
        dot::Tags tags;
        for (const Graph::Attribute which : {Graph::label, Graph::xlabel, Graph::headlabel, Graph::taillabel}) {
            if (edge.attributes.at(which) != 0) {
                tags.add(tags_of(text(edge.attributes, which), edge));
            }
        }
        if (tags.s) {
            return;
        }
        if (const dot::Text& style = text(edge.attributes, Graph::style); is_invisible(style)) {
            warn("dot.invisible", "An invisible edge is taken to serve the layout only, and is no passage.",
                 "If so, give it the label s. If it is a passage, draw it.", style.source);
            return;
        }
        if (const dot::Text& dir = text(edge.attributes, Graph::dir); is_redrawn_by(dir.written)) {
            warn("dot.dir_ignored",
                 graph_.directed ? "\"dir\" changes only the picture: an edge leads one way, as it is written."
                                 : "\"dir\" changes only the picture: an edge of a graph leads both ways.",
                 graph_.directed ? "For a way back, write a second edge." : "For one-way edges, write a digraph.",
                 dir.source);
        }
        if (tags.k > 1) {
            warn("dot.keys_ignored", "An edge spends one small key, however often it has the tag k.",
                 "For two locks, put a room between them.", edge.source);
        }
        Mission::Passage passage{.from = edge.from,
                                 .to = edge.to,
                                 .needs = std::move(tags.parts),
                                 .spends_key = tags.k > 0,
                                 .source = edge.source};
        mission_.passages.push_back(passage);
        if (!graph_.directed) {
            std::swap(passage.from, passage.to);
            mission_.passages.push_back(std::move(passage));
        }
    }

    bool is_invisible(const dot::Text& style) {
        const auto [found, is_new] = invisible_.try_emplace(&style);
        return found->second = is_new ? style.written.find("invis") != std::string::npos : found->second;
    }

    bool is_redrawn_by(std::string_view dir) const {
        return dir == "back" || (graph_.directed ? dir == "both" || dir == "none" : dir == "forward");
    }

    const Graph& graph_;
    Diagnostics& diagnostics_;
    Mission mission_;
    /// What has been worked out for each text, since a long default may be shared by every edge.
    std::map<std::pair<const dot::Text*, bool>, dot::Tags> labels_;
    std::map<const dot::Text*, bool> invisible_;
    std::map<const dot::Text*, bool> names_ends_;
    std::set<std::string> warned_;
    std::int64_t tag_count_ = 0;
};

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

Mission read_dot(std::string_view text, Diagnostics& diagnostics) {
    return MissionReader(dot::parse_graph(text), diagnostics).run();
}

} // namespace lintel::formats
