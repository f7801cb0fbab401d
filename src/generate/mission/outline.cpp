#include "generate/mission/outline.hpp"

#include <algorithm>

namespace lintel::generate {
namespace {

Use use_of(const cards::Graph::Area& area) {
    if (area.has_tag(cards::arena_tag)) {
        return Use::arena;
    }
    if (area.things.empty()) {
        return Use::plain;
    }
    const model::Thing& first = area.things.front();
    if (first.fields["id"].text() == cards::the_tool) {
        return Use::mid_boss;
    }
    const bool suits_a_puzzle = cards::traits_of(first).has_any({Trait::key, Trait::lever, Trait::password});
    return suits_a_puzzle && !first.fields.contains("needs") ? Use::key : Use::plain;
}

} // namespace

Outline::Mark Outline::mark() const {
    return {static_cast<int>(areas.size()), static_cast<int>(passages.size()), static_cast<int>(cards.size())};
}

void Outline::take_back(Mark mark) {
    areas.resize(mark.areas);
    passages.resize(mark.passages);
    cards.resize(mark.cards);
}

const cards::Graph::Passage* Outline::drawn(const Passage& passage) const {
    return passage.card >= 0 ? &cards[passage.card]->graph.passages[passage.number] : nullptr;
}

bool Outline::leads_from(const Passage& passage, int area) const {
    const cards::Graph::Passage* own = drawn(passage);
    return own == nullptr || own->leads_from(area == passage.from ? own->from : own->to);
}

int Outline::passages_of(int area, Mark since) const {
    return static_cast<int>(std::count_if(passages.begin() + since.passages, passages.end(),
                                          [&](const Passage& each) { return each.from == area || each.to == area; }));
}

std::vector<int> Outline::way_between(int from, int to, Mark since) const {
    std::vector<int> way_in(areas.size() - since.areas, -1);
    std::vector<int> waiting{from};
    waiting.reserve(way_in.size());
    for (std::size_t next = 0; next < waiting.size(); ++next) {
        const int here = waiting[next];
        for (int index = since.passages; index < std::ssize(passages); ++index) {
            const Passage& passage = passages[index];
            const int other = passage.from == here ? passage.to : passage.to == here ? passage.from : from;
            if (other != from && other >= since.areas && way_in[other - since.areas] < 0 && leads_from(passage, here)) {
                way_in[other - since.areas] = index;
                waiting.push_back(other);
            }
        }
    }
    std::vector<int> way;
    way.reserve(waiting.size());
    for (int area = to; area != from;) {
        const Passage& passage = passages[way.emplace_back(way_in[area - since.areas])];
        area = passage.to == area ? passage.from : passage.to;
    }
    std::ranges::reverse(way);
    return way;
}

int Outline::add(Area area) {
    areas.push_back(area);
    return static_cast<int>(areas.size()) - 1;
}

int Outline::add_after(int area, Use use) {
    const int added = add({.use = use, .floor = areas[area].floor, .after_tool = areas[area].after_tool});
    passages.push_back({area, added});
    return added;
}

int Outline::append(const cards::MissionCard& card, int area, int floors_up) {
    return splice(card, area, anywhere, floors_up);
}

std::vector<int> Outline::slots(Mark since) const {
    std::vector<int> found;
    for (int index = since.passages; index < std::ssize(passages); ++index) {
        if (passages[index].card >= 0 && cards[passages[index].card]->slots[passages[index].number]) {
            found.push_back(index);
        }
    }
    return found;
}

void Outline::fill_slot(int slot, const cards::MissionCard& card, int floors_up) {
    const Passage replaced = passages[slot];
    passages.erase(passages.begin() + slot);
    if (const int exit = splice(card, replaced.from, replaced.to, floors_up); exit != replaced.to) {
        passages.push_back({exit, replaced.to});
    }
}

/// The card's entry is the area before it, and its exit the area after it, unless both have a use of their own.
int Outline::splice(const cards::MissionCard& card, int from, int to, int floors_up) {
    const int number = static_cast<int>(cards.size());
    cards.push_back(&card);
    const Area before = areas[from];
    std::vector<int> renamed;
    renamed.reserve(card.graph.areas.size());
    for (int index = 0; index < std::ssize(card.graph.areas); ++index) {
        const cards::Graph::Area& drawn = card.graph.areas[index];
        const bool is_above = drawn.has_tag(cards::above_tag);
        const Area area{.use = use_of(drawn),
                        .floor = before.floor - (is_above ? floors_up : 0),
                        .after_tool = card.after_tool[index] || (before.after_tool && !is_above),
                        .is_host = !is_above,
                        .drawn = &drawn,
                        .card = number};
        const bool is_bare = area.is_bare() && drawn.tags.empty() && drawn.name.empty();
        if (index == card.entry && is_bare && (before.use == Use::plain || before.use == Use::entrance)) {
            renamed.push_back(from);
        } else if (index == card.entry && before.is_bare() && !before.is_beat && !area.stands_alone()) {
            areas[renamed.emplace_back(from)] = area;
        } else if (index == card.exit && is_bare && to != anywhere &&
                   (areas[to].use == Use::plain || card.passages_of(index) == 1)) {
            renamed.push_back(to);
        } else {
            renamed.push_back(add(area));
        }
    }
    if (renamed[card.entry] != from) {
        passages.push_back({from, renamed[card.entry]});
    }
    for (int index = 0; index < std::ssize(card.graph.passages); ++index) {
        const int start = renamed[card.graph.passages[index].from];
        const int end = renamed[card.graph.passages[index].to];
        passages.push_back({areas[start].floor == areas[end].floor ? start : anywhere, end, number, index});
    }
    return renamed[card.exit];
}

} // namespace lintel::generate
