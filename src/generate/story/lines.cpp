#include "generate/story/lines.hpp"

#include "base/phrases.hpp"

#include <algorithm>

namespace lintel::generate {
namespace {

using cards::Kind;
using cards::Topic;

/// Whether a card's lines on a topic tell only of what came from that card.
bool tells_of_itself(Kind kind, Topic topic) {
    const bool is_of_dungeon = kind == Kind::lore || kind == Kind::story || kind == Kind::theme;
    return !is_of_dungeon && topic != Topic::rumours && topic != Topic::hooks;
}

} // namespace

void Words::add(std::string_view word) {
    if (!has(word)) {
        words_.emplace_back(word);
        filter_.add(word);
    }
}

bool Words::has(std::string_view word) const {
    return filter_.may_have(word) &&
           std::ranges::any_of(words_, [&](const std::string& each) { return is_same_word(each, word); });
}

void Lines::add(const cards::Card& card) {
    for (const cards::Line& line : card.lore) {
        hold(line, card);
    }
}

/// Lines that suit few places are put nearer the top, so that they are used when such a place comes.
void Lines::hold(const cards::Line& line, const cards::Card& card) {
    const bool is_particular = !line.with.empty() || !line.blanks.empty();
    const bool is_own = tells_of_itself(card.kind, line.topic);
    const int aptness = is_own ? 1000 : card.kind != Kind::lore ? 4 : is_particular ? 3 : 1;
    held_.at(static_cast<std::size_t>(line.topic))
        .push_back({.line = &line,
                    .card = &card,
                    .with = line.with_filter,
                    .depth = random_.next() / static_cast<std::uint64_t>(aptness * card.weight),
                    .is_only_for_own_card = is_own});
}

void Lines::shuffle() {
    for (std::vector<Held>& pile : held_) {
        std::ranges::stable_sort(pile, {}, &Held::depth);
    }
}

void Lines::fall_back_on(const cards::Pile<cards::Card>& cards) {
    std::array<bool, cards::topic_names.size()> is_covered{};
    std::ranges::transform(held_, is_covered.begin(), [](const std::vector<Held>& lines) {
        return std::ranges::any_of(lines, [](const Held& held) { return held.card->kind == Kind::lore; });
    });
    if (std::ranges::all_of(is_covered, std::identity())) {
        return;
    }
    for (const auto& card : cards) {
        for (const cards::Line& line : card->lore) {
            if (const auto topic = static_cast<std::size_t>(line.topic); !is_covered.at(topic) && card->theme.empty()) {
                hold(line, *card);
            }
        }
    }
}

const Fact* Lines::fact(std::string_view name, const Subject& subject) const {
    for (const Facts* facts : {&subject.facts, &facts_}) {
        if (const auto found = facts->find(name); found != facts->end()) {
            return &found->second;
        }
    }
    return nullptr;
}

bool Lines::fits(const Held& held, const Subject& subject) const {
    const bool is_own = held.card == subject.card;
    if ((held.is_only_for_own_card && !is_own) || !subject.words.filter().may_have_all(held.with)) {
        return false;
    }
    const cards::Line& line = *held.line;
    // A room with a name is not made into another kind of room.
    if (!is_own && line.topic == Topic::rooms && !subject.name.empty() &&
        std::ranges::count(line.with, subject.name) == 0) {
        return false;
    }
    const auto holds = [&](const std::string& word) { return subject.words.has(word); };
    return std::ranges::all_of(line.with, holds) && std::ranges::none_of(line.without, holds) &&
           std::ranges::all_of(line.blanks, [&](const std::string& blank) { return fact(blank, subject) != nullptr; });
}

std::optional<Lines::Dealt> Lines::deal(Topic topic, const Subject& subject, const Filter& is_wanted) {
    // Words for any monster would not suit one that has its own. Six wandering encounters may need both.
    const bool has_own =
        subject.card != nullptr && std::ranges::count(subject.card->lore, topic, &cards::Line::topic) > 0;
    const bool takes_only_own = has_own && topic != Topic::wandering && topic != Topic::details;
    std::vector<Held>& pile = held_.at(static_cast<std::size_t>(topic));
    const auto first = std::ranges::find_if(pile, [&](const Held& held) {
        return (!takes_only_own || held.card == subject.card) && fits(held, subject) &&
               (!is_wanted || is_wanted(*held.line));
    });
    if (first == pile.end()) {
        return std::nullopt;
    }
    const Held drawn = *first;
    pile.erase(first);
    ++pile.emplace_back(drawn).dealt;
    const cards::Line& line = *drawn.line;
    Dealt dealt{fill(line.name, subject), fill(line.text, subject), fill(line.more, subject), {}, drawn.dealt};
    for (const std::string& blank : line.blanks) {
        dealt.place = dealt.place ? dealt.place : fact(blank, subject)->place;
    }
    return dealt;
}

std::string Lines::text(Topic topic, const Subject& subject) {
    std::optional<Dealt> dealt = deal(topic, subject);
    return dealt ? std::move(dealt->text) : "";
}

std::string Lines::fill(std::string_view text, const Subject& subject) const {
    return filled(text, [&](const std::string& name) {
        const Fact* found = fact(name, subject);
        return found != nullptr ? std::optional(found->text) : std::nullopt;
    });
}

} // namespace lintel::generate
