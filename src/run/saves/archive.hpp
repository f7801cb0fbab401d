#pragma once

#include "base/value.hpp"
#include "rules/rules.hpp"

#include <concepts>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace lintel::run {

class Index;

/// One table of a save. State is named to it once, and so is written, read back with checks, and put in the schema.
/// A key that a save lacks keeps the value that it has in a new game, so later versions can add state.
class Archive {
public:
    enum class Purpose { write, read, describe };

    /// Reading throws a `Refusal` for whatever is of the wrong kind or out of range.
    Archive(Purpose purpose, const rules::Rules& rules, const Value* source = nullptr);

    bool is_reading() const { return purpose_ == Purpose::read; }
    /// The table that was written, or its JSON Schema.
    Value take();
    /// Refuses a save whose parts do not agree.
    void require(bool sound, std::string_view what) const;

    void boolean(std::string_view key, bool& value);
    void text(std::string_view key, std::string& value);
    void data(std::string_view key, Value& value);
    /// One that is on the map.
    void place(std::string_view key, Place& value);
    void direction(std::string_view key, Direction& value);
    /// By its name.
    void variable(std::string_view key, rules::VariableId& value, const Index& index);
    /// A moment or a span.
    void time(std::string_view key, Milliseconds& value);

    template <std::integral Integer>
    void integer(std::string_view key, Integer& value, std::int64_t least = 0,
                 std::int64_t most = std::numeric_limits<Integer>::max()) {
        value = static_cast<Integer>(whole_number(key, value, least, most));
    }

    template <typename Item>
    void id(std::string_view key, Id<Item>& value, const Pool<Item>& pool) {
        integer(key, value.index, 0, pool.size() - 1);
    }

    template <typename Enum>
    void choice(std::string_view key, Enum& value, std::span<const std::string_view> names) {
        value = static_cast<Enum>(chosen(key, static_cast<int>(value), names));
    }

    /// `archive.optional("last_rest", last_rest, &Archive::place)`
    template <typename Item>
    void optional(std::string_view key, std::optional<Item>& value, void (Archive::*name)(std::string_view, Item&)) {
        if (is_reading()) {
            value = (*source_)[key].is_null() ? std::nullopt : std::optional(Item{});
        }
        if (value || purpose_ == Purpose::describe) {
            Item example{};
            (this->*name)(key, value ? *value : example);
        }
    }

    void group(std::string_view key, const std::function<void(Archive&)>& name_fields);

    /// A list of tables: `name_fields(Archive&, Item&)` is called for each.
    template <typename Item, typename NameFields>
    void list(std::string_view key, std::vector<Item>& items, NameFields name_fields) {
        if (is_reading() && source_->table().contains(key)) {
            items.assign((*source_)[key].list().size(), Item{});
        }
        Item example{};
        tables(key, items.size(), [&](Archive& one, std::size_t index) {
            name_fields(one, index < items.size() ? items[index] : example);
        });
    }

    /// The same for a list whose length the dungeon fixes: `name_fields(Archive&, Stored&)`.
    template <typename Item, typename Stored, typename NameFields>
    void pool(std::string_view key, Pool<Item, Stored>& items, NameFields name_fields) {
        Stored example{};
        tables(key, items.size(), [&](Archive& one, std::size_t index) {
            const Id<Item> at{static_cast<std::int32_t>(index)};
            name_fields(one, at.index < items.size() ? items[at] : example);
        });
    }

    /// For a `std::set`: `name_fields(Archive&, Key&)`.
    template <typename Set, typename NameFields>
    void set(std::string_view key, Set& items, NameFields name_fields) {
        std::vector<typename Set::key_type> listed(items.begin(), items.end());
        list(key, listed, name_fields);
        if (is_reading()) {
            items = Set(listed.begin(), listed.end());
        }
    }

    /// For a `std::map`: `name_fields(Archive&, Key&, Mapped&)`.
    template <typename Map, typename NameFields>
    void map(std::string_view key, Map& items, NameFields name_fields) {
        std::vector<std::pair<typename Map::key_type, typename Map::mapped_type>> listed(items.begin(), items.end());
        list(key, listed, [&](Archive& one, auto& item) { name_fields(one, item.first, item.second); });
        if (is_reading()) {
            items = Map(listed.begin(), listed.end());
        }
    }

private:
    /// Writes the value or the schema, or finds what there is to read.
    const Value* visit(std::string_view key, Value written, std::string_view type);
    std::int64_t whole_number(std::string_view key, std::int64_t value, std::int64_t least, std::int64_t most);
    int chosen(std::string_view key, int value, std::span<const std::string_view> names);
    void tables(std::string_view key, std::size_t count, const std::function<void(Archive&, std::size_t)>& name_fields);

    Purpose purpose_;
    const rules::Rules& rules_;
    const Value* source_;
    Table table_;
};

} // namespace lintel::run
