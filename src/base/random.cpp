#include "base/random.hpp"

#include <numeric>

namespace lintel {

std::uint64_t stable_hash(std::string_view text) {
    std::uint64_t hash = 0xCBF29CE484222325U; // FNV-1a
    for (const char byte : text) {
        hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3U;
    }
    return Random(hash).next(); // FNV alone leaves "1" and "2" alike in their high bits
}

Random Random::stream(std::string_view seed, std::string_view name, int number) {
    const std::uint64_t named = Random(stable_hash(seed)).next() ^ stable_hash(name);
    return Random(Random(named + static_cast<std::uint64_t>(number)).next());
}

int Random::weighted(std::span<const int> weights) {
    int roll = below(std::accumulate(weights.begin(), weights.end(), 0));
    int index = 0;
    for (; roll >= weights[index]; ++index) {
        roll -= weights[index];
    }
    return index;
}

} // namespace lintel
