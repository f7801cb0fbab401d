#include "cards/graph.hpp"

#include "base/words.hpp"
#include "compile/overview.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace lintel::cards {

bool Graph::Area::has_tag(std::string_view tag) const {
    return std::ranges::find(tags, tag) != tags.end();
}

bool Graph::Passage::is_free() const {
    return !is_one_way() && std::ranges::none_of(std::array{"when", "costs", "does", "door"},
                                                 [&](const char* field) { return fields.contains(field); });
}

bool Graph::Passage::leads_from(int area) const {
    const Value& barred = fields["door"]["opens_from"];
    return (area == from || !is_one_way()) && (barred.is_null() || (barred.text() == "from") == (area == from));
}

model::Thing thing_from(const Value& written) {
    model::Thing thing{.piece = lower_case(written.is_text() ? written.text() : written["piece"].text()),
                       .fields = written.table(),
                       .props = written["props"].table(),
                       .source = written.source,
                       .definition = written.source};
    thing.fields.erase("piece");
    thing.fields.erase("props");
    return thing;
}

Table table_from(const model::Thing& thing) {
    Table table{{"piece", thing.piece}};
    for (const Entry& field : thing.fields) {
        table.append(field.key, field.value);
    }
    if (!thing.props.empty()) {
        table.append("props", thing.props);
    }
    return table;
}

Graph graph_in(const model::Dungeon& sheet) {
    Graph graph;
    std::map<std::string_view, int> numbers;
    for (const model::Thing* written : sheet.definitions_of("area")) {
        numbers.emplace(written->fields["id"].text(), static_cast<int>(graph.areas.size()));
        Graph::Area area{.id = written->fields["id"].text(),
                         .name = written->fields["name"].text(),
                         .description = written->fields["description"].text(),
                         .props = written->props,
                         .source = written->source};
        for (const Value& thing : written->fields["things"].list()) {
            area.things.push_back(thing_from(thing));
        }
        for (const Value& tag : compile::as_list(written->fields["tags"])) {
            area.tags.push_back(tag.text());
        }
        graph.areas.push_back(std::move(area));
    }
    for (const model::Thing* written : sheet.definitions_of("passage")) {
        const auto from = numbers.find(written->fields["from"].text());
        const auto to = numbers.find(written->fields["to"].text());
        if (from != numbers.end() && to != numbers.end()) {
            graph.passages.push_back({from->second, to->second, written->fields, written->source});
            graph.passages.back().fields.erase("from");
            graph.passages.back().fields.erase("to");
        }
    }
    return graph;
}

void add_graph(const Graph& graph, model::Dungeon& sheet) {
    for (const Graph::Area& area : graph.areas) {
        Table fields{{"id", area.id}};
        List things;
        for (const model::Thing& thing : area.things) {
            const bool is_bare = thing.fields.empty() && thing.props.empty();
            things.push_back(is_bare ? Value(thing.piece) : Value(table_from(thing)));
            things.back().source = thing.source;
        }
        const auto add = [&](const char* key, const auto& content) {
            if (!content.empty()) {
                fields.append(key, content);
            }
        };
        add("name", area.name);
        add("description", area.description);
        add("tags", List(area.tags.begin(), area.tags.end()));
        add("things", things);
        sheet.definitions.push_back(
            {.piece = "area", .fields = std::move(fields), .props = area.props, .source = area.source});
    }
    for (const Graph::Passage& passage : graph.passages) {
        Table fields{{"from", graph.areas[passage.from].id}, {"to", graph.areas[passage.to].id}};
        for (const Entry& field : passage.fields) {
            fields.append(field.key, field.value);
        }
        sheet.definitions.push_back({.piece = "passage", .fields = std::move(fields), .source = passage.source});
    }
}

} // namespace lintel::cards
