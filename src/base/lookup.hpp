#pragma once

#include <map>
#include <span>
#include <vector>

namespace lintel {

/// Items under keys, in the order they were added.
template <typename Key, typename Item>
class Lookup {
public:
    /// Does nothing if the item is the last one under that key already.
    void add(const Key& key, Item item) {
        std::vector<Item>& items = items_[key];
        if (items.empty() || items.back() != item) {
            items.push_back(item);
        }
    }

    template <typename Like>
    std::span<const Item> operator[](const Like& key) const {
        const auto found = items_.find(key);
        return found != items_.end() ? std::span<const Item>(found->second) : std::span<const Item>();
    }

private:
    std::map<Key, std::vector<Item>, std::less<>> items_;
};

} // namespace lintel
