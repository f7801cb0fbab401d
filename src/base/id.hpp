#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace lintel {

/// The position of an `Item` in its `Pool`. The default names nothing, and is false.
template <typename Item>
struct Id {
    std::int32_t index = -1;

    constexpr explicit operator bool() const { return index >= 0; }

    friend constexpr auto operator<=>(Id, Id) = default;
};

/// The ids of a pool in order, for a range-based `for`.
template <typename Item>
struct IdRange {
    struct Iterator {
        std::int32_t index;

        Id<Item> operator*() const { return {index}; }
        Iterator& operator++() {
            ++index;
            return *this;
        }
        friend bool operator==(Iterator, Iterator) = default;
    };

    std::int32_t count;

    Iterator begin() const { return {0}; }
    Iterator end() const { return {count}; }
};

/// A vector that takes only the ids of `Item` as subscripts. With a second type, it holds one `Stored` for each item.
template <typename Item, typename Stored = Item>
class Pool {
public:
    Pool() = default;
    explicit Pool(int count, const Stored& fill = {}) : items_(count, fill) {}

    Id<Item> add(Stored item) {
        items_.push_back(std::move(item));
        return {size() - 1};
    }
    void reserve(int count) { items_.reserve(count); }

    decltype(auto) operator[](Id<Item> id) { return items_[static_cast<std::size_t>(id.index)]; }
    decltype(auto) operator[](Id<Item> id) const { return items_[static_cast<std::size_t>(id.index)]; }

    int size() const { return static_cast<int>(items_.size()); }
    bool empty() const { return items_.empty(); }
    IdRange<Item> ids() const { return {size()}; }

    auto begin() { return items_.begin(); }
    auto end() { return items_.end(); }
    auto begin() const { return items_.begin(); }
    auto end() const { return items_.end(); }

    friend bool operator==(const Pool&, const Pool&) = default;

private:
    std::vector<Stored> items_;
};

} // namespace lintel
