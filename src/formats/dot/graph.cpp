#include "formats/dot/graph.hpp"

#include "base/limits.hpp"
#include "document/text.hpp"
#include "formats/dot/lexer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <tuple>
#include <utility>

namespace lintel::formats::dot {
namespace {

/// `{a b c} -> {a b c}` is nine edges, so the size of the file does not bound their number.
constexpr std::int64_t most_edges = 1'000'000;

using Attributes = Graph::Attributes;

constexpr std::array<std::string_view, Graph::attribute_count> attribute_names{
    "label", "xlabel", "headlabel", "taillabel", "shape", "style", "dir"};

/// `under`, but for what `over` sets.
Attributes overlaid(Attributes under, const Attributes& over) {
    std::ranges::transform(under, over, under.begin(), [](int old, int set) { return set != 0 ? set : old; });
    return under;
}

Text text_of(Token token) {
    return {std::move(token.text), token.kind == Token::Kind::html, token.source};
}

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
        Subgraph root;
        block({root, {}}, 1);
        accept(";");
        if (token_.kind != Token::Kind::end) {
            refuse("the end of the file, after one graph");
        }
        return std::move(graph_);
    }

private:
    struct Defaults {
        Attributes node{};
        Attributes edge{};
    };

    /// What a subgraph keeps for when it is opened again. Its name is known only in the one round it.
    struct Subgraph {
        Defaults own;
        std::vector<int> members;
        std::map<std::string, std::unique_ptr<Subgraph>> named;
    };

    /// One pair of braces. The defaults that it does not set are those round it as they are now.
    struct Scope {
        Subgraph& subgraph;
        Defaults inherited;

        Defaults defaults() const {
            return {overlaid(inherited.node, subgraph.own.node), overlaid(inherited.edge, subgraph.own.edge)};
        }
    };

    struct AttributeList {
        Attributes set{};
        std::optional<std::string> key; ///< which tells apart the edges between two nodes
        std::optional<Text> starts_with;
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

    void block(const Scope& scope, int depth) {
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

    void statement(const Scope& scope, int depth) {
        Defaults& own = scope.subgraph.own;
        if (accept_keyword("node")) {
            own.node = overlaid(own.node, attributes().set);
        } else if (accept_keyword("edge")) {
            own.edge = overlaid(own.edge, attributes().set);
        } else if (accept_keyword("graph")) {
            set_starts_with(attributes().starts_with, depth);
        } else if (at_subgraph()) {
            const SourcePosition source = token_.source;
            edges_from(subgraph(scope, depth), source, scope, depth);
        } else {
            const Token first = name("a node, an edge or \"}\"");
            if (accept("=")) {
                const Text value = text_of(name("a value"));
                set_starts_with(first.text == "starts_with" ? std::optional(value) : std::nullopt, depth);
                return;
            }
            const std::vector<int> named = nodes(first, scope);
            if (at_arrow()) {
                edges_from(named, first.source, scope, depth);
                return;
            }
            const Attributes set = attributes().set;
            for (const int number : named) {
                Graph::Node& node = graph_.nodes[number];
                node.attributes = overlaid(node.attributes, set);
                node.source = set[Graph::label] != 0 ? first.source : node.source;
            }
        }
    }

    bool at_subgraph() const { return token_.is("{") || token_.is_keyword("subgraph"); }
    bool at_arrow() const { return token_.is("->") || token_.is("--"); }

    /// An attribute of a subgraph is not one of the graph.
    void set_starts_with(const std::optional<Text>& value, int depth) {
        if (value && depth == 1) {
            graph_.starts_with = *value;
        }
    }

    /// Any number of `[key=value, ...]`.
    AttributeList attributes() {
        AttributeList list;
        while (accept("[")) {
            while (!accept("]")) {
                const Token key = name("an attribute or \"]\"");
                if (!accept("=")) {
                    refuse("\"=\" (a label with several tags goes in quotes)");
                }
                Text value = text_of(name("a value"));
                const auto attribute = std::ranges::find(attribute_names, key.text) - attribute_names.begin();
                if (attribute < Graph::attribute_count) {
                    list.set.at(attribute) = static_cast<int>(graph_.texts.size());
                    graph_.texts.push_back(std::move(value));
                } else if (key.text == "key") {
                    list.key = std::move(value.written);
                } else if (key.text == "starts_with") {
                    list.starts_with = std::move(value);
                }
                if (!accept(",")) {
                    accept(";");
                }
            }
        }
        return list;
    }

    /// `a`, `a:port:north` or `a, b, c`.
    std::vector<int> nodes(Token token, const Scope& scope) {
        std::vector<int> named;
        while (true) {
            const auto [found, is_new] = node_numbers_.try_emplace(token.text, graph_.nodes.size());
            if (is_new) {
                if (graph_.nodes.size() == limits::things) {
                    throw Refusal("limit.rooms",
                                  fmt::format("The graph is over the limit of {} rooms.", limits::things),
                                  token.source);
                }
                graph_.nodes.push_back({token.text, scope.defaults().node, token.source});
            }
            named.push_back(found->second);
            scope.subgraph.members.push_back(found->second);
            while (accept(":")) {
                name("a port");
            }
            if (!accept(",")) {
                return named;
            }
            token = name("a node");
        }
    }

    std::vector<int> subgraph(const Scope& outer, int depth) {
        Subgraph anonymous;
        Subgraph* inner = &anonymous;
        if (accept_keyword("subgraph") && token_.is_name()) {
            std::unique_ptr<Subgraph>& saved = outer.subgraph.named[advance().text];
            saved = saved ? std::move(saved) : std::make_unique<Subgraph>();
            inner = saved.get();
            spend(std::ssize(inner->members));
        }
        if (inner == &anonymous || token_.is("{")) {
            block({*inner, outer.defaults()}, depth + 1);
        }
        std::vector<int>& members = inner->members;
        std::ranges::sort(members);
        members.erase(std::unique(members.begin(), members.end()), members.end());
        outer.subgraph.members.insert(outer.subgraph.members.end(), members.begin(), members.end());
        return members;
    }

    void edges_from(std::vector<int> tails, SourcePosition source, const Scope& scope, int depth) {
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
                    chain.push_back({from, to, scope.defaults().edge, source});
                }
            }
            tails = std::move(heads);
        }
        const AttributeList list = attributes();
        const int key = list.key && !strict_ ? keys_.try_emplace(*list.key, keys_.size() + 1).first->second : 0;
        for (const Graph::Edge& edge : chain) {
            Attributes& own = edge_for(edge, key).attributes;
            own = overlaid(own, list.set);
        }
    }

    /// An edge that is written again is the same edge if the graph is strict, or if it has the same key.
    Graph::Edge& edge_for(const Graph::Edge& edge, int key) {
        if (strict_ || key != 0) {
            const bool swap = !graph_.directed && edge.to < edge.from;
            const auto identity = swap ? std::tuple(edge.to, edge.from, key) : std::tuple(edge.from, edge.to, key);
            if (const auto [found, is_new] = edge_numbers_.try_emplace(identity, graph_.edges.size()); !is_new) {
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
    std::map<std::string, int> keys_; ///< numbered from 1
    std::map<std::tuple<int, int, int>, int> edge_numbers_;
};

} // namespace

Graph parse_graph(std::string_view text) {
    return Parser(text).run();
}

} // namespace lintel::formats::dot
