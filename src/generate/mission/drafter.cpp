#include "generate/mission/drafter.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::generate {
namespace {

using cards::MissionCard;

/// A key's room and the room behind its door.
constexpr int areas_of_a_plain_lock = 2;
/// With fewer areas than this, the entrance is also the first hub.
constexpr int areas_for_a_hall = 8;
/// Each multiplies the states that the proof must search.
constexpr int most_changing_cards = 2;
constexpr std::size_t remembered_cards = 8;

/// Whether all that it has above is open to a party that has not been below, so that it may lie farther up.
bool is_open_above(const MissionCard& card) {
    return std::ranges::all_of(card.graph.passages, [&](const cards::Graph::Passage& passage) {
        return passage.is_free() || !card.graph.areas[passage.to].has_tag(cards::above_tag);
    });
}

int floors_up_for(const MissionCard& card, int floor, Random& random) {
    return card.reaches_above && floor > 2 && is_open_above(card) && random.chance(1, 3) ? 2 : 1;
}

} // namespace

int size_of(const MissionCard& card) {
    return static_cast<int>(card.graph.areas.size()) - card.areas_above() - 1;
}

Drafter::Drafter(const Plan& plan, std::string_view theme, Outline& outline) : plan_(plan), outline_(outline) {
    for (std::size_t part = 0; part < piles_.size(); ++part) {
        for (const cards::Deck* deck : {&plan.request.cards(), &cards::built_in_deck()}) {
            if (piles_[part].empty()) {
                std::ranges::copy_if(deck->missions, std::back_inserter(piles_[part]), [&](const auto& card) {
                    return card->beat == static_cast<Part>(part) && (card->theme.empty() || card->theme == theme);
                });
            }
        }
    }
}

int Drafter::weight_of(const MissionCard& card, const Hand& hand) const {
    const bool may_reach_above = hand.left.floor > 1 && plan_.settings.far_keys != Rate{};
    const auto changing = changing_cards_ + std::ranges::count_if(hand.drawn, &MissionCard::changes_back);
    const bool uses_tool = card.needs_tool && card.beat != Part::tool;
    if ((card.reaches_above && !may_reach_above) || (uses_tool && !hand.has_tool) ||
        (card.beat == Part::lock && card.reaches_above != hand.reaches_above) ||
        (plan_.settings.monsters == Rate{} && card.has_arena()) ||
        (card.changes_back && (!hand.left.may_change_back || changing >= most_changing_cards))) {
        return 0;
    }
    // The boss's key is where the tool is tested.
    const int favour = uses_tool && card.beat == Part::boss_key ? 1000 : 20;
    const auto repeats = std::ranges::count(hand.drawn, &card) + std::ranges::count(recent_, &card);
    return std::max(1, card.weight * favour / static_cast<int>(1 + 5 * repeats));
}

const MissionCard* Drafter::draw(Part part, Hand& hand, int spared, Random& random) const {
    const auto weigh = [&](const MissionCard& each) {
        const bool has_too_many_locks = part == Part::lock && each.locks > std::max(1, hand.left.locks) + 1;
        const bool fits = each.beat == part && size_of(each) <= hand.left.areas - spared && !has_too_many_locks;
        return fits ? weight_of(each, hand) : 0;
    };
    const MissionCard* card = cards::draw(piles_.at(static_cast<std::size_t>(part)), random, weigh);
    if (card == nullptr &&
        part == Part::tool) { // the boss may need it, so it must not be lost with the deck's own cards
        card = cards::draw(cards::built_in_deck().missions, random, weigh);
    }
    if (card != nullptr) {
        hand.left.areas -= size_of(*card);
        hand.left.locks -= card->locks;
        hand.drawn.push_back(card);
    }
    return card;
}

int Drafter::areas_for_cards(int areas) {
    return areas - (areas >= areas_for_a_hall ? 2 : 1);
}

int Drafter::begin(const Brief& brief) {
    return outline_.add({.use = Use::entrance, .floor = brief.floor, .after_tool = after_tool_});
}

int Drafter::end_with(Use use, int tip, Outline::Mark mark) {
    Outline::Area& last = outline_.areas[tip];
    if (!last.is_bare() || last.is_beat || (use == Use::boss && outline_.passages_of(tip, mark) > 1)) {
        return outline_.add_after(tip, use);
    }
    last.use = use;
    return tip;
}

/// Adds lock cards to the main line. Those that need no tool go in front of it.
void Drafter::deal_locks(Hand& hand, std::vector<const MissionCard*>& line, Random& random) const {
    const bool has_tool_card = !line.empty();
    const bool has_tool = hand.has_tool;
    // The tool is never the first thing to be found.
    bool owes_a_lock = has_tool_card && outline_.cards.empty();
    hand.reaches_above = hand.left.wants_far_key;
    while (owes_a_lock || hand.reaches_above ||
           (hand.left.locks > 0 && (hand.drawn.empty() || hand.left.areas >= areas_of_a_plain_lock))) {
        hand.has_tool = has_tool && !owes_a_lock;
        const MissionCard* card = draw(Part::lock, hand, 0, random);
        if (card != nullptr) {
            const bool goes_last = card->needs_tool || (has_tool_card && !owes_a_lock && random.chance(1, 2));
            line.insert(goes_last ? line.end() : line.begin(), card);
            owes_a_lock = false;
        }
        if (!std::exchange(hand.reaches_above, false) && card == nullptr) {
            break;
        }
    }
}

Draft Drafter::draft(const Brief& brief, Random& random) {
    const Outline::Mark mark = outline_.mark();
    Draft draft{.entrance = begin(brief)};
    Hand hand{.left = brief, .has_tool = after_tool_};
    int tip = brief.areas >= areas_for_a_hall ? outline_.add_after(draft.entrance) : draft.entrance;
    hand.left.areas = areas_for_cards(brief.areas);

    // What the dungeon cannot do without is drawn first.
    std::vector<const MissionCard*> line;
    const int for_first_lock = outline_.cards.empty() ? areas_of_a_plain_lock : 0;
    const bool has_room_for_both = brief.areas > areas_for_a_hall;
    const int for_boss_key = brief.is_last && has_room_for_both ? areas_of_a_plain_lock : 0;
    if (const MissionCard* tool =
            brief.wants_tool ? draw(Part::tool, hand, for_first_lock + for_boss_key, random) : nullptr) {
        line.push_back(tool);
        hand.has_tool = draft.has_tool = true;
    }
    const MissionCard* ending =
        brief.is_last ? draw(Part::boss_key, hand, draft.has_tool ? for_first_lock : 0, random) : nullptr;
    deal_locks(hand, line, random);

    // Each card but the first may go into a slot of one before it.
    for (const MissionCard* card : line) {
        const std::vector<int> slots = outline_.slots(mark);
        const int slot = slots.empty() || card->beat != Part::lock || random.chance(1, 2) ? -1 : random.pick(slots);
        const int floors_up = floors_up_for(*card, brief.floor, random);
        if (slot >= 0 && (!card->needs_tool || outline_.areas[outline_.passages[slot].from].after_tool)) {
            outline_.fill_slot(slot, *card, floors_up);
        } else {
            tip = outline_.append(*card, tip, floors_up);
        }
    }
    if (brief.wants_seal) {
        tip = draft.seal = outline_.add_after(tip);
    }
    tip = ending != nullptr ? outline_.append(*ending, tip) : tip;
    draft.exit = end_with(brief.is_last ? Use::boss : Use::exit, tip, mark);
    return draft;
}

const MissionCard& Drafter::card_for(const Beat& beat, Hand& hand, Random& random) const {
    const Part part = beat.kind == Beat::Kind::tool       ? Part::tool
                      : beat.kind == Beat::Kind::boss_key ? Part::boss_key
                                                          : Part::lock;
    const MissionCard* card =
        beat.kind == Beat::Kind::card ? mission_named(plan_.request.cards(), beat.card) : draw(part, hand, 0, random);
    const char* const lack =
        card == nullptr                                                  ? "no mission card of the deck suits it"
        : card->reaches_above && hand.left.floor == 1                    ? "it needs a floor above"
        : card->beat == Part::tool && !hand.left.wants_tool              ? "the deck has no tool that the party lacks"
        : card->beat != Part::tool && card->needs_tool && !hand.has_tool ? "it needs the beat \"tool\" before it"
                                                                         : nullptr;
    if (lack != nullptr) {
        const std::string_view name =
            beat.card.empty() ? cards::beat_names.at(static_cast<std::size_t>(part)) : beat.card;
        throw Refusal("request.beats", fmt::format("The beat \"{}\" cannot be dealt: {}.", name, lack));
    }
    return *card;
}

int Drafter::add_beat(const Beat& beat, int tip, Hand& hand, Random& random) {
    if (beat.kind != Beat::Kind::rooms && beat.kind != Beat::Kind::miniboss) {
        hand.left.locks = 2;
        const MissionCard& card = card_for(beat, hand, random);
        hand.has_tool = hand.has_tool || card.beat == Part::tool;
        return outline_.append(card, tip);
    }
    // The bare room behind a card's last door is the first of those that follow.
    for (int count = random.between(beat.fewest, beat.most); count > 0; --count) {
        const Outline::Area& last = outline_.areas[tip];
        tip = last.is_bare() && !last.is_beat ? tip : outline_.add_after(tip);
        outline_.areas[tip].is_beat = true;
        outline_.areas[tip].use = beat.kind == Beat::Kind::miniboss ? Use::arena : Use::plain;
    }
    return tip;
}

Draft Drafter::draft_beats(const Brief& brief, const std::vector<Beat>& beats, Random& random) {
    const Outline::Mark mark = outline_.mark();
    Draft draft{.entrance = begin(brief)};
    Hand hand{.left = brief, .has_tool = after_tool_};
    int tip = draft.entrance;
    for (const Beat& beat : beats) {
        tip = add_beat(beat, tip, hand, random);
    }
    draft.has_tool = hand.has_tool && !after_tool_;
    draft.exit = end_with(brief.is_last ? Use::boss : Use::exit, tip, mark);
    return draft;
}

int Drafter::draft_wing(int floor, Random& random) {
    Hand hand{.left = {.floor = floor, .areas = random.between(1, 4), .locks = 1}};
    int tip = outline_.add({.floor = floor});
    outline_.passages.push_back({Outline::anywhere, tip});
    const MissionCard* card = hand.left.areas > 1 ? draw(Part::lock, hand, 0, random) : nullptr;
    tip = card != nullptr ? outline_.append(*card, tip) : tip;
    tip = card != nullptr && outline_.areas[tip].is_bare() ? tip : outline_.add_after(tip);
    outline_.areas[tip].use = Use::key;
    return tip;
}

void Drafter::keep(const Draft& draft) {
    after_tool_ = after_tool_ || draft.has_tool;
    for (; kept_cards_ < outline_.cards.size(); ++kept_cards_) {
        recent_.push_back(outline_.cards[kept_cards_]);
        changing_cards_ += recent_.back()->changes_back ? 1 : 0;
    }
    recent_.erase(recent_.begin(),
                  recent_.end() - static_cast<std::ptrdiff_t>(std::min(recent_.size(), remembered_cards)));
}

} // namespace lintel::generate
