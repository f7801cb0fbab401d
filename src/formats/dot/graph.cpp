#include "formats/dot/graph.hpp"

#include "base/limits.hpp"
#include "document/text.hpp"
#include "formats/dot/lexer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

namespace lintel::formats::dot {
namespace {

/// `{a b c} -> {a b c}` is nine edges, so the size of the file does not bound their number.
constexpr std::int64_t most_edges = 1'000'000;

class Parser {
public:
    explicit Parser(std::string_view text) : lexer_(text), token_(lexer_.next()) {}

    Graph run() {
        strict_ = accept_keyword("strict");
        graph_.directed = accept_keyword("digraph");
        if (!graph_.directed && !accept_keyword("graph")) {
            refuse("\"digraph\"");
        }
        if (token_.is_name()) {
            advance();
        }
        Scope scope;
        block(scope, 1);
        accept(";");
        if (token_.kind != Token::Kind::end) {
            refuse("the end of the file, after one graph");
        }
        return std::move(graph_);
    }

private:
    struct Scope {
        int node_label = 0;
        int edge_label = 0;
        std::vector<int> members;
    };

    Token advance() { return std::exchange(token_, lexer_.next()); }

    bool accept(std::string_view symbol) {
        const bool found = token_.is(symbol);
        if (found) {
            advance();
        }
        return found;
    }

    bool accept_keyword(std::string_view keyword) {
        const bool found = token_.is_keyword(keyword);
        if (found) {
            advance();
        }
        return found;
    }

    [[noreturn]] void refuse(std::string_view expected) const {
        const std::string found =
            token_.kind == Token::Kind::end ? "the end of the file" : document::quoted(token_.text);
        refuse_syntax(fmt::format("expected {}, found {}", expected, found), token_.source);
    }

    void expect(std::string_view symbol) {
        if (!accept(symbol)) {
            refuse(document::quoted(symbol));
        }
    }

    Token name(std::string_view expected) {
        if (!token_.is_name()) {
            refuse(expected);
        }
        return advance();
    }

    void spend(std::int64_t edges) {
        edges_spent_ += edges;
        if (edges_spent_ > most_edges) {
            throw Refusal("limit.edges", fmt::format("The graph is over the limit of {} edges.", most_edges),
                          token_.source);
        }
    }

    void block(Scope& scope, int depth) {
        if (depth > limits::nesting) {
            throw Refusal("limit.nesting", fmt::format("The nesting is over the limit of {} deep.", limits::nesting),
                          token_.source);
        }
        expect("{");
        while (!accept("}")) {
            if (!accept(";")) {
                statement(scope, depth);
            }
        }
    }

    void statement(Scope& scope, int depth) {
        if (accept_keyword("node")) {
            scope.node_label = attributes().value_or(scope.node_label);
        } else if (accept_keyword("edge")) {
            scope.edge_label = attributes().value_or(scope.edge_label);
        } else if (accept_keyword("graph")) {
            attributes();
        } else if (at_subgraph()) {
            const SourcePosition source = token_.source;
            edges_from(subgraph(scope, depth), source, scope, depth);
            attributes();
        } else {
            const Token first = name("a node, an edge or \"}\"");
            if (accept("=")) {
                note_attribute(first, name("a value"));
                return;
            }
            const std::vector<int> named = nodes(first, scope);
            if (at_arrow()) {
                edges_from(named, first.source, scope, depth);
            } else if (const std::optional<int> label = attributes()) {
                for (const int node : named) {
                    graph_.nodes[node].label = *label;
                    graph_.nodes[node].source = first.source;
                }
            }
        }
    }

    bool at_subgraph() const { return token_.is("{") || token_.is_keyword("subgraph"); }
    bool at_arrow() const { return token_.is("->") || token_.is("--"); }

    void note_attribute(const Token& key, const Token& value) {
        if (key.text == "starts_with") {
            graph_.starts_with = value.text;
        } else if (key.text == "dir" && value.text != "forward" && graph_.directed && !graph_.redrawn_arrow) {
            graph_.redrawn_arrow = key.source;
        }
    }

    /// Any number of `[key=value, ...]`. Gives the label, if there is one.
    std::optional<int> attributes() {
        std::optional<int> label;
        while (accept("[")) {
            while (!accept("]")) {
                const Token key = name("an attribute or \"]\"");
                if (!accept("=")) {
                    refuse("\"=\" (a label with several tags goes in quotes)");
                }
                Token value = name("a value");
                note_attribute(key, value);
                if (key.text == "label") {
                    label = static_cast<int>(graph_.labels.size());
                    graph_.labels.push_back({std::move(value.text), value.source});
                }
                if (!accept(",")) {
                    accept(";");
                }
            }
        }
        return label;
    }

    /// `a`, `a:port:north` or `a, b, c`.
    std::vector<int> nodes(Token token, Scope& scope) {
        std::vector<int> named;
        while (true) {
            const auto [found, is_new] = node_numbers_.try_emplace(token.text, graph_.nodes.size());
            if (is_new) {
                if (graph_.nodes.size() == limits::things) {
                    throw Refusal("limit.rooms",
                                  fmt::format("The graph is over the limit of {} rooms.", limits::things),
                                  token.source);
                }
                graph_.nodes.push_back({token.text, scope.node_label, token.source});
            }
            named.push_back(found->second);
            scope.members.push_back(found->second);
            while (accept(":")) {
                name("a port");
            }
            if (!accept(",")) {
                return named;
            }
            token = name("a node");
        }
    }

    std::vector<int> subgraph(Scope& outer, int depth) {
        Scope scope{outer.node_label, outer.edge_label};
        Scope* saved = nullptr;
        if (accept_keyword("subgraph") && token_.is_name()) {
            saved = &subgraphs_.try_emplace(advance().text, scope).first->second;
            spend(std::ssize(saved->members));
            scope = *saved;
        }
        if (saved == nullptr || token_.is("{")) {
            block(scope, depth + 1);
        }
        std::ranges::sort(scope.members);
        scope.members.erase(std::unique(scope.members.begin(), scope.members.end()), scope.members.end());
        outer.members.insert(outer.members.end(), scope.members.begin(), scope.members.end());
        if (saved != nullptr) {
            *saved = scope;
        }
        return scope.members;
    }

    void edges_from(std::vector<int> tails, SourcePosition source, Scope& scope, int depth) {
        std::vector<Graph::Edge> chain;
        while (at_arrow()) {
            if (token_.is("->") != graph_.directed) {
                refuse(graph_.directed ? "\"->\" in a digraph" : "\"--\" in a graph that is not a digraph");
            }
            advance();
            std::vector<int> heads = at_subgraph() ? subgraph(scope, depth) : nodes(name("a node"), scope);
            spend(static_cast<std::int64_t>(tails.size()) * std::ssize(heads));
            for (const int from : tails) {
                for (const int to : heads) {
                    chain.push_back({from, to, scope.edge_label, source});
                }
            }
            tails = std::move(heads);
        }
        const std::optional<int> label = attributes();
        for (const Graph::Edge& edge : chain) {
            int& own = edge_for(edge).label;
            own = label.value_or(own);
        }
    }

    /// In a strict graph, an edge that is written again is the same edge.
    Graph::Edge& edge_for(const Graph::Edge& edge) {
        if (strict_) {
            const bool swap = !graph_.directed && edge.to < edge.from;
            const auto ends = swap ? std::pair(edge.to, edge.from) : std::pair(edge.from, edge.to);
            if (const auto [found, is_new] = edge_numbers_.try_emplace(ends, graph_.edges.size()); !is_new) {
                return graph_.edges[found->second];
            }
        }
        return graph_.edges.emplace_back(edge);
    }

    Lexer lexer_;
    Token token_;
    Graph graph_;
    bool strict_ = false;
    std::int64_t edges_spent_ = 0;
    std::map<std::string, int> node_numbers_;
    std::map<std::pair<int, int>, int> edge_numbers_;
    std::map<std::string, Scope> subgraphs_;
};

} // namespace

Graph parse_graph(std::string_view text) {
    return Parser(text).run();
}

} // namespace lintel::formats::dot
