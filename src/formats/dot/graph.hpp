#pragma once

#include "base/diagnostic.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace lintel::formats::dot {

/// As much of a graph as a mission needs, with defaults, chains and subgraphs worked out.
struct Graph {
    struct Label {
        std::string text;
        SourcePosition source;
    };

    struct Node {
        std::string name;
        int label = 0; ///< an index into `labels`
        SourcePosition source;
    };

    struct Edge {
        int from = 0;
        int to = 0;
        int label = 0;
        SourcePosition source;
    };

    bool directed = true;
    std::vector<Label> labels{{}}; ///< shared, since one default may label a million edges; the first is empty
    std::vector<Node> nodes;
    std::vector<Edge> edges;
    std::string starts_with;
    SourcePosition redrawn_arrow; ///< the first `dir` that draws an edge other than as it was written
};

Graph parse_graph(std::string_view text);

} // namespace lintel::formats::dot
