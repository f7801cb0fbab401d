#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

/// Names are looked up so often, and so often in vain, that a glance at their ends pays.
namespace lintel {

/// `one == other`, with no call for most words that differ.
constexpr bool is_same_word(std::string_view one, std::string_view other) {
    if (one.size() != other.size()) {
        return false;
    }
    return one.empty() || (one.front() == other.front() && one == other);
}

inline constexpr std::size_t word_buckets = 64;

/// A hash of a word's length and ends, which the compiler works out for a literal.
constexpr std::size_t bucket_of(std::string_view word) {
    const auto code = [](char byte) -> std::size_t { return static_cast<unsigned char>(byte); };
    return word.empty() ? 0 : (11 * word.size() + 5 * code(word.front()) + code(word.back())) % word_buckets;
}

/// A Bloom filter: it knows for sure only which words it was not given.
class WordFilter {
public:
    constexpr void add(std::string_view word) { bits_ |= bit_of(word); }
    constexpr bool may_have(std::string_view word) const { return (bits_ & bit_of(word)) != 0; }
    constexpr bool may_have_all(WordFilter words) const { return (bits_ & words.bits_) == words.bits_; }

private:
    static constexpr std::uint64_t bit_of(std::string_view word) { return std::uint64_t{1} << bucket_of(word); }

    std::uint64_t bits_ = 0;
};

} // namespace lintel
