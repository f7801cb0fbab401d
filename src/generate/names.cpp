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
    if (request.from == nullptr) {
        return;
    }
    // Whatever a field says might be an id, and avoiding too many costs nothing.
    const auto avoid_fields = [&](const std::vector<model::Thing>& things) {
        for (const model::Thing& thing : things) {
            for (const Entry& field : thing.fields) {
                avoid(field.value);
            }
        }
    };
    taken_.insert(request.from->starts_with.begin(), request.from->starts_with.end());
    avoid_fields(request.from->definitions);
    for (const model::Floor& floor : request.from->floors) {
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

std::string magic_word(Random& random) {
    constexpr std::array starts{"Ash", "Bel", "Cor", "Dra", "El",  "Fen", "Gal", "Hes",
                                "Ith", "Kor", "Lum", "Mor", "Nim", "Or",  "Tal", "Vel"};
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
