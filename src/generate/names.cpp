#include "generate/names.hpp"

#include "base/words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace lintel::generate {
namespace {

constexpr std::array adjectives{"Ashen",  "Black",    "Broken",  "Buried",    "Cold",   "Crooked",   "Drowned",
                                "Dusty",  "Echoing",  "Fallen",  "Gilded",    "Grey",   "Forgotten", "Hidden",
                                "Hollow", "Hungry",   "Iron",    "Lonely",    "Lost",   "Mossy",     "Pale",
                                "Ragged", "Restless", "Rusty",   "Salted",    "Sealed", "Silent",    "Sleeping",
                                "Sunken", "Twisted",  "Weeping", "Whispering"};

bool reads_as_name(std::string_view seed) {
    const auto is_letter = [](char character) {
        return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z');
    };
    return !seed.empty() && seed.size() <= 24 && is_letter(seed.front()) && is_letter(seed.back()) &&
           std::ranges::all_of(seed, [&](char character) {
               return is_letter(character) || character == ' ' || character == '-' || character == '\'';
           });
}

} // namespace

Ids::Ids(const Request& request) : taken_(request.have.begin(), request.have.end()) {
    for (const auto& tool : request.cards().tools) {
        taken_.insert(tool->id);
    }
    taken_.emplace(cards::boss_id);
    if (request.from != nullptr) {
        avoid(*request.from);
    }
}

void Ids::avoid(const model::Dungeon& dungeon) {
    for (const Entry& state : dungeon.state) {
        taken_.insert(state.key);
    }
    // Whatever a field says might be an id, and avoiding too many costs nothing.
    const auto avoid_fields = [&](const std::vector<model::Thing>& things) {
        for (const model::Thing& thing : things) {
            for (const Entry& field : thing.fields) {
                avoid(field.value);
            }
        }
    };
    taken_.insert(dungeon.starts_with.begin(), dungeon.starts_with.end());
    avoid_fields(dungeon.definitions);
    for (const model::Floor& floor : dungeon.floors) {
        avoid_fields(floor.things);
        avoid_fields(floor.terrains);
    }
}

void Ids::avoid(const Value& value) {
    if (value.is_text()) {
        taken_.insert(value.text());
    }
    for (const Value& item : value.list()) {
        avoid(item);
    }
    for (const Entry& entry : value.table()) {
        avoid(entry.value);
    }
}

std::string Ids::key() {
    std::string id;
    do {
        const auto letter = static_cast<char>('a' + keys_ % 26);
        id = keys_ < 26 ? std::string(1, letter) : fmt::format("{}{}", letter, keys_ / 26 + 1);
        ++keys_;
    } while (taken_.contains(id));
    return id;
}

std::string Ids::next(std::string_view stem) {
    int& count = counts_[std::string(stem)];
    std::string id;
    do {
        id = fmt::format("{}_{}", stem, ++count);
    } while (taken_.contains(id));
    return id;
}

std::string Ids::fresh(std::string_view stem) {
    const bool is_free = stem.size() > 1 && taken_.emplace(stem).second; // one letter is a key's
    counts_.try_emplace(std::string(stem), 1);
    return is_free ? std::string(stem) : next(stem);
}

void name_things(model::Dungeon& dungeon, const compile::Catalog& catalog, Ids& ids) {
    for (model::Floor& floor : dungeon.floors) {
        for (model::Thing& thing : floor.things) {
            const compile::Piece& piece = *catalog.find(thing.piece);
            const TraitSet traits = piece.traits_of(thing);
            const bool is_locked = traits.has(Trait::lock) && !traits.has(Trait::walkable);
            if (!thing.fields.contains("id") && (is_locked || traits.has(Trait::rest) || piece.can_be_part())) {
                thing.fields.append("id", ids.next(thing.piece));
            }
        }
    }
}

std::string magic_word(Random& random) {
    constexpr std::array starts{"Ash", "Bel", "Cor", "Dra", "El",  "Fen", "Gal", "Hes",
                                "Ith", "Kor", "Lum", "Mir", "Nim", "Or",  "Tal", "Vel"};
    constexpr std::array middles{"", "", "a", "e", "i", "o", "ura", "ani"};
    constexpr std::array ends{"dor",  "gast", "lith", "mar",  "moth", "nex",
                              "quil", "rune", "thas", "vane", "wen",  "zar"};
    std::string word = random.pick(starts);
    word += random.pick(middles);
    word += random.pick(ends);
    return word;
}

std::string dungeon_name(const Request& request, const cards::LayoutCard& layout) {
    for (const auto& card : request.cards().seeds) {
        if (card->seed == request.seed) {
            return card->name + " " + layout.name;
        }
    }
    const std::string first =
        reads_as_name(request.seed) ? capitalized(request.seed) : Random::stream(request.seed, "name").pick(adjectives);
    return first + " " + layout.name;
}

} // namespace lintel::generate
