#include "cards/read.hpp"
#include "compile/language.hpp"
#include "document/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace lintel::cards {
namespace {

constexpr std::size_t most_mission_areas = 12;
constexpr std::size_t most_things_in_a_mission_area = 3;

/// The areas that can be reached from the entry, with every lock open, by the passages that `allows` lets through.
template <typename Allows>
std::vector<bool> reached_in(const MissionCard& card, Allows allows) {
    std::vector<bool> reached(card.graph.areas.size());
    reached[card.entry] = true;
    for (std::size_t round = 0; round < reached.size(); ++round) {
        for (const Graph::Passage& passage : card.graph.passages) {
            for (const int end : {passage.from, passage.to}) {
                if (reached[end] && passage.leads_from(end) && allows(passage)) {
                    reached[passage.other(end)] = true;
                }
            }
        }
    }
    return reached;
}

bool takes_the_tool(const Graph::Passage& passage) {
    return passage.fields["when"].text() == the_tool;
}

bool is_for_good(const Value& effect) {
    return effect.text().ends_with("true") || effect.text().find("+=") != std::string::npos;
}

bool names_the_tool(const Value& value) {
    return std::ranges::count(compile::names_in(value.text()), the_tool) > 0 ||
           std::ranges::any_of(value.list(), names_the_tool) ||
           std::ranges::any_of(value.table(), [](const Entry& entry) {
               return entry.key != "name" && entry.key != "description" && names_the_tool(entry.value);
           });
}

class MissionCardReader {
public:
    MissionCardReader(const Reading& reading, MissionCard& card) : reading_(reading), card_(card) {}

    void read() {
        card_.beat = static_cast<MissionCard::Beat>(reading_.fields.choice("beat", beat_names).value_or(0));
        card_.sheet.state = reading_.fields.table("state").table();
        take_tables("area");
        take_tables("passage");
        card_.graph = graph_in(card_.sheet);
        if (card_.graph.areas.size() > most_mission_areas) {
            fault(card_.graph.areas[most_mission_areas].source,
                  fmt::format("A mission card has at most {} areas.", most_mission_areas),
                  "Split it, and join the parts with a slot. `generate --from` lays out a graph of any size.");
        } else if (find_end("entry", card_.entry) && find_end("exit", card_.exit) &&
                   card_.graph.passages.size() == card_.slots.size()) { // the trial names a passage that leads nowhere
            std::ranges::for_each(card_.graph.areas, [&](const Graph::Area& area) { read_area(area); });
            std::ranges::for_each(card_.graph.passages, [&](const Graph::Passage& each) { read_passage(each); });
            check_beat();
        }
    }

private:
    void fault(SourcePosition source, std::string message, std::string advice = {}) const {
        reading_.fault("card.mission", source ? source : card_.source, std::move(message), std::move(advice));
    }

    /// `slot` is a card's own field, so the sheet that the card is tried as does without it.
    void take_tables(std::string_view piece) {
        for (const Value& table : reading_.fields.tables(piece)) {
            document::Fields own(table, std::string(piece), reading_.diagnostics);
            model::Thing thing{
                .piece = std::string(piece), .props = own.table("props").table(), .source = table.source};
            if (traits_of(thing).has(Trait::passage)) {
                card_.slots.push_back(own.boolean("slot").value_or(false));
            }
            thing.definition = table.source;
            thing.fields = own.rest();
            card_.sheet.definitions.push_back(std::move(thing));
        }
    }

    bool find_end(const char* id, int& index) const {
        const auto found = std::ranges::find(card_.graph.areas, id, &Graph::Area::id);
        index = static_cast<int>(found - card_.graph.areas.begin());
        if (found == card_.graph.areas.end()) {
            fault({}, fmt::format("A mission card needs an area called \"{}\".", id),
                  "The party comes in at \"entry\", and the dungeon goes on from \"exit\".");
        } else if (found->has_tag(above_tag)) {
            fault(found->source, "The entry and the exit lie on the card's own floor.", "Remove the tag.");
        }
        return found != card_.graph.areas.end();
    }

    void read_area(const Graph::Area& area) {
        card_.reaches_above = card_.reaches_above || area.has_tag(above_tag);
        if (area.things.size() > most_things_in_a_mission_area) {
            fault(area.source,
                  fmt::format("An area of a mission card holds at most {} things.", most_things_in_a_mission_area));
        }
        for (const model::Thing& thing : area.things) {
            const TraitSet traits = traits_of(thing);
            if (traits.has_any({Trait::start, Trait::goal, Trait::automatic})) {
                fault(thing.source, fmt::format("A mission card may not hold a {}.", thing.piece),
                      "Put it on a room card, or in a graph for `generate --from`.");
            } else if (traits.has(Trait::spent)) {
                fault(thing.source, "A mission card may not hold a small key.",
                      "Write a key with only an id. It is dealt as a small key wherever that is safe.");
            }
            const bool is_the_tool = thing.fields["id"].text() == the_tool;
            tools_ += is_the_tool ? 1 : 0;
            card_.changes_back = card_.changes_back || thing.fields.contains("costs") ||
                                 !std::ranges::all_of(compile::as_list(thing.fields["does"]), is_for_good);
            card_.needs_tool = card_.needs_tool || (!is_the_tool && names_the_tool(thing.fields));
            card_.locks += is_the_tool || traits.has_any({Trait::key, Trait::lever, Trait::password}) ? 1 : 0;
            if (is_the_tool && (area.things.size() > 1 || area.has_tag(above_tag) || area.has_tag(arena_tag) ||
                                area.id == "entry" || area.id == "exit")) {
                fault(thing.source, "The tool needs an area of its own, on the card's own floor, for its guardian.");
            }
        }
    }

    void read_passage(const Graph::Passage& passage) {
        const Table& fields = passage.fields;
        card_.needs_tool = card_.needs_tool || names_the_tool(fields);
        card_.changes_back = card_.changes_back || passage.is_one_way();
        const std::array kinds{passage.is_one_way(), fields.contains("when"), fields.contains("door")};
        if (std::ranges::count(kinds, true) > 1 || fields.contains("costs") || fields.contains("does")) {
            fault(passage.source,
                  "A passage of a mission card has one of `one_way`, `when` and `door` at most, and "
                  "no `costs` or `does`.",
                  "Put an area between two passages.");
        }
        const bool from_above = card_.graph.areas[passage.from].has_tag(above_tag);
        const bool to_above = card_.graph.areas[passage.to].has_tag(above_tag);
        if (from_above != to_above && (passage.from != card_.entry || passage.is_one_way())) {
            fault(passage.source, "A passage between floors leads from \"entry\", and both ways.",
                  "It then starts in some room that the party has passed on the floor above.");
        }
        const bool is_sole_way =
            !reached_in(card_, [&](const Graph::Passage& other) { return &other != &passage; })[passage.to];
        if (card_.slots[card_.sole_ways.size()] && (!is_sole_way || !passage.is_free() || to_above)) {
            fault(passage.source, "A slot is a passage with nothing in it, on the card's own floor, and the only way "
                                  "to its `to`.");
        }
        card_.sole_ways.push_back(is_sole_way);
    }

    void check_beat() {
        using Beat = MissionCard::Beat;
        card_.locks = std::max(card_.locks, 1);
        card_.after_tool = reached_in(card_, [](const Graph::Passage& passage) { return !takes_the_tool(passage); });
        card_.after_tool.flip();
        if (tools_ != (card_.beat == Beat::tool ? 1 : 0)) {
            fault({}, "A card holds the dungeon's tool if, and only if, it has beat = \"tool\".",
                  R"(Write the tool as { piece = "tool", id = "tool" }.)");
        }
        card_.after_tool[card_.exit] = card_.after_tool[card_.exit] || card_.beat == Beat::tool;
        const Graph::Area& exit = card_.graph.areas[card_.exit];
        if (card_.beat == Beat::boss_key && (!exit.things.empty() || card_.passages_of(card_.exit) != 1)) {
            fault(exit.source, "The exit of this card is the boss's room, so it has one passage and holds nothing.");
        }
    }

    const Reading& reading_;
    MissionCard& card_;
    int tools_ = 0;
};

} // namespace

int MissionCard::passages_of(int area) const {
    return static_cast<int>(std::ranges::count_if(
        graph.passages, [&](const Graph::Passage& passage) { return passage.from == area || passage.to == area; }));
}

bool MissionCard::has_arena() const {
    return std::ranges::any_of(graph.areas, [](const Graph::Area& area) { return area.has_tag(arena_tag); });
}

int MissionCard::areas_above() const {
    return static_cast<int>(
        std::ranges::count_if(graph.areas, [](const Graph::Area& area) { return area.has_tag(above_tag); }));
}

void read_mission(const Reading& reading, MissionCard& card) {
    MissionCardReader(reading, card).read();
}

} // namespace lintel::cards
