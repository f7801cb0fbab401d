#pragma once

#include <cassert>
#include <cstdint>
#include <iterator>
#include <span>
#include <string_view>
#include <utility>

namespace lintel {

/// A 64-bit hash that is the same on every platform, as `std::hash` is not.
std::uint64_t stable_hash(std::string_view text);

/// A SplitMix64 stream, with its own ranges and shuffle: the standard library's differ between platforms.
/// C++ leaves the order of a call's arguments open, so draw at most once in each statement.
class Random {
public:
    explicit Random(std::uint64_t state = 0) : state_(state) {}

    /// The stream called `name` under a seed. Drawing from one stream never moves another.
    static Random stream(std::string_view seed, std::string_view name, int number = 0);

    std::uint64_t next() {
        state_ += 0x9E3779B97F4A7C15U;
        std::uint64_t mixed = state_;
        mixed = (mixed ^ (mixed >> 30U)) * 0xBF58476D1CE4E5B9U;
        mixed = (mixed ^ (mixed >> 27U)) * 0x94D049BB133111EBU;
        return mixed ^ (mixed >> 31U);
    }

    /// 0 to `count` - 1. The bias is below `count` / 2^32.
    int below(int count) {
        assert(count > 0);
        return static_cast<int>(((next() >> 32U) * static_cast<std::uint64_t>(count)) >> 32U);
    }

    /// `least` to `most`, both included.
    int between(int least, int most) { return least + below(most - least + 1); }

    bool chance(int times, int out_of) { return below(out_of) < times; }

    /// An index, each as likely as its weight. The weights must not all be 0.
    int weighted(std::span<const int> weights);

    template <typename Items>
    const auto& pick(const Items& items) {
        return std::begin(items)[below(static_cast<int>(std::size(items)))];
    }

    template <typename Items>
    void shuffle(Items& items) {
        for (auto count = static_cast<int>(std::size(items)); count > 1; --count) {
            std::swap(std::begin(items)[count - 1], std::begin(items)[below(count)]);
        }
    }

    /// All that a save needs: `Random(state())` goes on from here.
    std::uint64_t state() const { return state_; }

    friend bool operator==(const Random&, const Random&) = default;

private:
    std::uint64_t state_;
};

} // namespace lintel
