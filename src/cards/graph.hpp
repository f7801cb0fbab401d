#pragma once

#include "model/dungeon.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace lintel::cards {

/// The areas and passages of a graph sheet or a mission card, taken out of their tables.
struct Graph {
    struct Area {
        std::string id;
        std::vector<model::Thing> things;
        std::vector<std::string> tags;
        std::string name;
        std::string description;
        Table props;
        SourcePosition source;

        bool has_tag(std::string_view tag) const;
    };

    struct Passage {
        int from = 0; ///< an index into `areas`
        int to = 0;
        Table fields; ///< all but `from` and `to`
        SourcePosition source;

        bool is_one_way() const { return fields["one_way"].boolean(); }
        /// Whether nothing stands in its way, in either direction.
        bool is_free() const;
        /// Whether a party that has not been at its other end can ever take it from this one.
        bool leads_from(int area) const;
        int other(int area) const { return area == from ? to : from; }
    };

    std::vector<Area> areas;
    std::vector<Passage> passages;
};

/// A passage that names no area is left out.
Graph graph_in(const model::Dungeon& sheet);

/// Adds the areas, and then the passages, to a sheet's definitions.
void add_graph(const Graph& graph, model::Dungeon& sheet);

/// A thing as an area's `things` or a passage's `barrier` holds it, and back.
model::Thing thing_from(const Value& written);
Table table_from(const model::Thing& thing);

} // namespace lintel::cards
