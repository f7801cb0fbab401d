#pragma once

#include "formats/dot/label.hpp"

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace lintel::formats::dot {

/// As much of a graph as a mission needs, with defaults, chains and subgraphs worked out.
struct Graph {
    /// Those that bear on what a picture of the graph says.
    enum Attribute { label, xlabel, headlabel, taillabel, shape, style, dir, attribute_count };
    /// For each, an index into `texts`, or 0 if it is not set.
    using Attributes = std::array<int, attribute_count>;

    struct Node {
        std::string name;
        Attributes attributes{};
        SourcePosition source;
    };

    struct Edge {
        int from = 0;
        int to = 0;
        Attributes attributes{};
        SourcePosition source;
    };

    bool directed = true;
    std::vector<Text> texts{{}}; ///< shared, since one default may label a million edges; the first is empty
    std::vector<Node> nodes;
    std::vector<Edge> edges;
    Text starts_with;
};

Graph parse_graph(std::string_view text);

} // namespace lintel::formats::dot
