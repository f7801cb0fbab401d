#include "generate/mission/beats.hpp"

#include "base/words.hpp"
#include "compile/overview.hpp"
#include "document/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <span>

namespace lintel::generate {
namespace {

constexpr std::array<std::string_view, 8> beat_words{"entrance", "room",   "lock",     "miniboss",
                                                     "tool",     "stairs", "boss_key", "boss"};
constexpr std::size_t most_beats = 500;
constexpr int most_rooms_in_a_beat = 30;

[[noreturn]] void refuse_beats(std::string message, std::string advice = {}, SourcePosition source = {}) {
    throw Refusal(
        {{.code = "setting.invalid", .message = std::move(message), .advice = std::move(advice), .source = source}});
}

std::vector<std::string_view> split_at_commas(std::string_view text) {
    constexpr std::string_view padding = " \t\"'[]"; // so that a list may be typed after --set as it is in a deck
    std::vector<std::string_view> words;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t quote = text.find_first_not_of(" \t[", start);
        const bool is_quoted = quote != std::string_view::npos && text[quote] == '"';
        const std::size_t end = std::min(text.find(',', is_quoted ? text.find('"', quote + 1) : start), text.size());
        const std::string_view word = text.substr(start, end - start);
        if (const std::size_t first = word.find_first_not_of(padding); first != std::string_view::npos) {
            words.push_back(word.substr(first, word.find_last_not_of(padding) - first + 1));
        }
        start = end + 1;
    }
    return words;
}

/// "3 rooms", "2..4 rooms", one of `beat_words`, or else a card's name.
Beat beat_from(std::string_view text, SourcePosition source = {}) {
    Beat beat;
    const char* const end = text.data() + text.size();
    const char* rest = std::from_chars(text.data(), text.data() + text.size(), beat.fewest).ptr;
    if (rest == text.data()) {
        const std::string id = cards::id_for(text);
        const auto* const word = std::ranges::find(beat_words, id);
        return {.kind = static_cast<Beat::Kind>(word - beat_words.begin()), .card = word == beat_words.end() ? id : ""};
    }
    beat.most = beat.fewest;
    if (std::string_view(rest, end).starts_with("..")) {
        beat.most = -1;
        const auto [after, error] = std::from_chars(rest + 2, end, beat.most);
        rest = after;
    } else if (rest - text.data() > 2) {
        beat.most = -1;
    }
    const std::string noun = lower_case(std::string_view(rest, end));
    if ((noun != " rooms" && noun != " room") || beat.fewest < 0 || beat.most < beat.fewest ||
        beat.most > most_rooms_in_a_beat) {
        refuse_beats(fmt::format("The beat {} cannot be read.", document::quoted(text)),
                     fmt::format(R"(Write "3 rooms" or "2..4 rooms", up to {}.)", most_rooms_in_a_beat), source);
    }
    return beat;
}

[[noreturn]] void refuse_unknown_beat(const std::string& name, const cards::Deck& deck) {
    std::vector<std::string_view> known(beat_words.begin(), beat_words.end());
    for (const cards::Deck* each : {&deck, &cards::built_in_deck()}) {
        for (const auto& card : each->missions) {
            known.push_back(card->id);
        }
    }
    const std::string guess = did_you_mean(name, known);
    refuse_beats(fmt::format("There is no beat or mission card called {}.", document::quoted(name)),
                 guess.empty() ? "The beats are entrance, 2..4 rooms, lock, miniboss, tool, stairs, boss_key, boss, "
                                 "and the names of mission cards."
                               : guess);
}

Beat::Kind part_played_by(const cards::MissionCard& card) {
    return std::array{Beat::Kind::lock, Beat::Kind::tool, Beat::Kind::boss_key}.at(static_cast<std::size_t>(card.beat));
}

/// The part that a beat plays: for a card, that of its own `beat`.
Beat::Kind part_played_by(const Beat& beat, const cards::Deck& deck) {
    if (beat.kind != Beat::Kind::card) {
        return beat.kind;
    }
    const cards::MissionCard* card = mission_named(deck, beat.card);
    if (card == nullptr) {
        refuse_unknown_beat(beat.card, deck);
    }
    return part_played_by(*card);
}

/// Without the entrance and the boss, which every dungeon has. A miniboss before the tool is the one that carries it.
std::vector<Beat> inner_beats(std::string_view text, const cards::Deck& deck) {
    using Kind = Beat::Kind;
    const std::vector<std::string_view> words = split_at_commas(text);
    std::vector<Beat> beats;
    bool has_tool = false;
    for (std::size_t index = 0; index < words.size(); ++index) {
        const Beat beat = beat_from(words[index]);
        const Kind part = part_played_by(beat, deck);
        if ((part == Kind::entrance && index > 0) || (part == Kind::boss && index + 1 < words.size())) {
            refuse_beats("A dungeon has one entrance, which is its first beat, and one boss, which is its last.");
        }
        if (part == Kind::tool && std::exchange(has_tool, true)) {
            refuse_beats("A dungeon has one tool, but the beats have two.");
        }
        if (part != Kind::boss && !beats.empty() && part_played_by(beats.back(), deck) == Kind::boss_key) {
            refuse_beats("The beat for the boss's key ends at the boss's door, so only \"boss\" may follow it.");
        }
        if (part == Kind::tool && !beats.empty() && beats.back().kind == Kind::miniboss) {
            beats.pop_back();
        }
        if (part != Kind::entrance && part != Kind::boss) {
            beats.push_back(beat);
        }
    }
    return beats;
}

} // namespace

std::string beats_text(const Value& value) {
    std::string text;
    std::size_t count = 0;
    for (const Value& written : compile::as_list(value)) {
        if (!written.is_text()) {
            refuse_beats("The setting \"beats\" takes a list of texts.",
                         R"(Write beats = ["entrance", "2..4 rooms", "tool", "boss"].)", written.source);
        }
        // An item of a list is one beat, even a card with a comma in its name.
        for (const std::string_view part :
             value.is_list() ? std::vector<std::string_view>{written.text()} : split_at_commas(written.text())) {
            std::string word(part);
            std::erase(word, ',');
            beat_from(word, written.source);
            text.append(text.empty() ? "" : ", ").append(word);
            if (++count > most_beats) {
                refuse_beats(fmt::format("The beats are over the limit of {}.", most_beats), {}, written.source);
            }
        }
    }
    return text;
}

int floors_in(std::string_view beats) {
    return 1 + static_cast<int>(std::ranges::count_if(split_at_commas(beats), [](std::string_view word) {
               return beat_from(word).kind == Beat::Kind::stairs;
           }));
}

std::vector<std::vector<Beat>> beats_by_floor(std::string_view text, int floors, const cards::Deck& deck) {
    const std::vector<Beat> beats = inner_beats(text, deck);
    const int own_floors = floors_in(text);
    if (own_floors > 1 && own_floors != floors) {
        refuse_beats(fmt::format("The beats have stairs for {} floors, not for {}.", own_floors, floors));
    }
    std::vector<std::vector<Beat>> by_floor(floors);
    std::ptrdiff_t floor = 0;
    for (std::ptrdiff_t index = 0; index < std::ssize(beats); ++index) {
        floor = own_floors > 1 ? floor : ((index + 1) * floors - 1) / std::ssize(beats);
        if (beats[index].kind == Beat::Kind::stairs) {
            ++floor;
        } else {
            by_floor[floor].push_back(beats[index]);
        }
    }
    return by_floor;
}

const cards::MissionCard* mission_named(const cards::Deck& deck, std::string_view id) {
    const cards::MissionCard* own = cards::find_id(deck.missions, id);
    return own != nullptr ? own : cards::find_id(cards::built_in_deck().missions, id);
}

bool beats_call_for(std::string_view beats, const cards::MissionCard& card) {
    const Beat::Kind part = part_played_by(card);
    const bool may_be_drawn = part != Beat::Kind::lock || !card.reaches_above;
    return std::ranges::any_of(split_at_commas(beats), [&](std::string_view word) {
        const Beat beat = beat_from(word);
        return beat.card == card.id || (may_be_drawn && beat.kind == part);
    });
}

int most_rooms_for(const std::vector<std::vector<Beat>>& by_floor, int floor, const cards::Deck& deck) {
    constexpr int rooms_of_a_usual_card = 3;
    int rooms = 3;
    for (const Beat& beat : floor < std::ssize(by_floor) ? std::span(by_floor[floor]) : std::span<const Beat>()) {
        rooms += beat.kind == Beat::Kind::card ? mission_named(deck, beat.card)->areas_above() : 0;
    }
    for (const Beat& beat : by_floor[floor - 1]) {
        const bool is_drawn = beat.kind != Beat::Kind::rooms && beat.kind != Beat::Kind::miniboss;
        rooms += beat.kind == Beat::Kind::card ? static_cast<int>(mission_named(deck, beat.card)->graph.areas.size())
                 : is_drawn                    ? rooms_of_a_usual_card
                                               : beat.most;
    }
    return rooms;
}

} // namespace lintel::generate
