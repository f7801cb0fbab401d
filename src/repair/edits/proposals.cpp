#include "repair/edits/proposals.hpp"

#include "base/phrases.hpp"
#include "base/words.hpp"

#include <algorithm>

namespace lintel::repair {
namespace {

/// The pieces that a sheet of keys and doors does without.
constexpr TraitSet mechanism_traits{Trait::automatic, Trait::crate, Trait::control};

Located located(const compile::Placed& placed) {
    const bool is_definition = placed.at.floor == 0 && placed.slot == 0;
    return {is_definition     ? rules::nowhere
            : placed.slot > 0 ? placed.at
                              : Place{placed.at.floor, placed.thing->at},
            *placed.thing};
}

} // namespace

std::vector<Edit> edits_for(const Diagnosis& diagnosis) {
    std::vector<Edit> edits;
    const Sites sites(diagnosis);
    for (const Impasse& impasse : diagnosis.impasses) {
        Proposals out(diagnosis, impasse, sites, edits);
        if (!diagnosis.is_sequence_break() || !diagnosis.missing.empty()) {
            propose_supplies(out);
        }
        if (!diagnosis.is_sequence_break() && diagnosis.proof.verdict != prove::Verdict::proven) {
            propose_locks(out);
            propose_ways(out);
            propose_links(out);
        }
        if (!diagnosis.proof.counterexample.empty()) {
            propose_safeguards(out);
        }
    }
    std::ranges::stable_sort(edits, {}, &Edit::cost);
    return edits;
}

std::string name_of(Place place, const rules::Rules& rules) {
    if (const rules::AreaId area = rules::area_at(place)) {
        return "the area " + rules.areas[area].name;
    }
    return rules.floors.size() > 1 ? describe(place) : fmt::format("({}, {})", place.square.x, place.square.y);
}

Proposals::Proposals(const Diagnosis& diagnosed, const Impasse& stuck, const Sites& free_sites,
                     std::vector<Edit>& edits)
    : diagnosis(diagnosed), impasse(stuck), sites(free_sites), rules(diagnosed.rules), overview(diagnosed.overview),
      edits_(edits), has_mechanisms_(std::ranges::any_of(overview.things(), [](const compile::Placed& placed) {
          return placed.piece->traits.has_any(mechanism_traits);
      })) {}

bool Proposals::may_add(const model::Thing& thing) const {
    // A plug-in's dungeon plays by its own rules, which know none of our pieces.
    return overview.uses(thing.piece) ||
           (!rules.script && (has_mechanisms_ || !overview.catalog().traits_of(thing).has_any(mechanism_traits)));
}

void Proposals::add(Edit edit) {
    bool has_new_piece = false;
    for (const Change& change : edit.changes) {
        if (const auto* swap = std::get_if<Swap>(&change); swap != nullptr && swap->after) {
            if (!may_add(swap->after->thing)) {
                return;
            }
            has_new_piece = has_new_piece || !overview.uses(swap->after->thing.piece);
        }
    }
    edit.cost += has_new_piece ? cost::new_piece : 0;
    if (std::ranges::count(edits_, edit.text, &Edit::text) == 0) {
        edits_.push_back(std::move(edit));
    }
}

Nodes Proposals::left_behind() const {
    Nodes nodes = diagnosis.on_route;
    for (const prove::NodeId node : nodes.ids()) {
        nodes[node] = (nodes[node] != 0 || impasse.visited[node] != 0) && impasse.in_reach[node] == 0 ? 1 : 0;
    }
    return nodes;
}

model::Thing Proposals::new_thing(TraitSet traits, Table fields) const {
    const std::vector<compile::Piece>& pieces = overview.catalog().pieces();
    const auto found =
        std::ranges::find_if(pieces, [&](const compile::Piece& piece) { return piece.traits.has_all(traits); });
    return {.piece = std::string(found->name), .fields = std::move(fields)};
}

std::string Proposals::new_name(const std::string& stem) const {
    const std::vector<std::string_view> names = overview.names();
    const auto is_taken = [&](const std::string& name) {
        return std::ranges::count(names, name) > 0 ||
               std::ranges::any_of(overview.things(), [&](const compile::Placed& placed) {
                   return placed.thing->fields["link"].text() == name || placed.thing->fields["id"].text() == name;
               });
    };
    std::string name = stem;
    for (int number = 2; is_taken(name); ++number) {
        name = fmt::format("{}_{}", stem, number);
    }
    return name;
}

std::string Proposals::site(Place place) const {
    const rules::RoomId id = rules.cell(place).room;
    if (!id || rules.rooms.size() == 1) {
        return name(place);
    }
    const rules::Room& room = rules.rooms[id];
    return fmt::format("{} in room {}{}", name(place), room.number, room.name.empty() ? "" : " (" + room.name + ")");
}

std::string Proposals::at(Place place) const {
    return (rules::area_at(place) ? "in " : "at ") + site(place);
}

std::string Proposals::squares(std::vector<Place> places) const {
    if (places.back() < places.front()) {
        std::ranges::reverse(places);
    }
    const std::string last = fmt::format("({}, {})", places.back().square.x, places.back().square.y);
    if (places.size() > 2) {
        return fmt::format("the {} squares from {} to {}", places.size(), name(places.front()), last);
    }
    return name(places.front()) + (places.size() > 1 ? " and " + last : "");
}

std::string Proposals::noun(const model::Thing& thing) const {
    const compile::Piece& piece = *overview.catalog().find(thing.piece);
    const std::string& id = thing.fields["id"].text();
    if (const std::string& own = thing.fields["name"].text(); !own.empty()) {
        return own;
    }
    if (piece.traits.has_any({Trait::key, Trait::lever}) && !id.empty()) {
        return with_noun(thing.piece, id);
    }
    if (piece.traits.has(Trait::spent) && thing.fields.contains("kind")) {
        return in_words(thing.fields["kind"].text()) + " key";
    }
    if (piece.traits.has(Trait::automatic) && piece.layer == compile::Layer::terrain) {
        return "one-way ground";
    }
    if (const Value& effect = thing.fields["does"]; effect.is_text() && piece.traits.has_any(mechanism_traits)) {
        return fmt::format("{} \"{}\"", in_words(thing.piece), effect.text());
    }
    return piece.called != nullptr ? piece.called(thing, overview) : in_words(thing.piece);
}

std::string Proposals::call(const compile::Placed& placed) const {
    const model::Thing& thing = *placed.thing;
    if (placed.is(Trait::passage)) {
        return fmt::format("the passage from {} to {}", thing.fields["from"].text(), thing.fields["to"].text());
    }
    if (placed.side) {
        return fmt::format("the {} on the {} side of {}", noun(thing), name_of(*placed.side), name(placed.at));
    }
    return fmt::format("the {} {} {}", noun(thing), placed.slot > 0 ? "in" : "at", name(placed.at));
}

std::string Proposals::moving(const compile::Placed& placed, Place to) const {
    return fmt::format("Move the {} from {} to {}", noun(*placed.thing), name(placed.at), site(to));
}

Change Proposals::cleared(Place place) const {
    const compile::Placed* placed = overview.thing_at(place);
    return placed != nullptr ? Change(removed(*placed)) : Repaint{place};
}

Swap added(Place at, model::Thing thing) {
    return {.after = Located{at, std::move(thing)}};
}

Swap removed(const compile::Placed& placed) {
    return {.before = located(placed)};
}

Swap moved(const compile::Placed& placed, Place to) {
    return {located(placed), Located{to, *placed.thing}};
}

Swap altered(const compile::Placed& placed, const Table& fields) {
    Swap swap{located(placed), located(placed)};
    for (const Entry& entry : fields) {
        if (entry.value.is_null()) {
            swap.after->thing.fields.erase(entry.key);
        } else {
            swap.after->thing.fields.set(entry.key, entry.value);
        }
    }
    return swap;
}

Value value_of(Place place) {
    return List{place.floor, place.square.x, place.square.y};
}

} // namespace lintel::repair
