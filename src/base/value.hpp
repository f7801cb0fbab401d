#pragma once

#include "base/diagnostic.hpp"
#include "base/word_filter.hpp"

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace lintel {

class Value;
struct Entry;

using List = std::vector<Value>;

/// Named values in the order they were written. Tables are small, so a look-up is a scan.
class Table {
public:
    Table();
    Table(std::initializer_list<Entry> entries);
    Table(const Table& other);
    Table(Table&& other) noexcept;
    Table& operator=(const Table& other);
    Table& operator=(Table&& other) noexcept;
    ~Table();

    const Value* find(std::string_view key) const { return keys_.may_have(key) ? scan(key) : nullptr; }
    Value* find(std::string_view key);
    bool contains(std::string_view key) const { return find(key) != nullptr; }

    /// The value, or null if there is none.
    const Value& operator[](std::string_view key) const;

    /// Replaces the key's value, or adds it at the end.
    void set(std::string_view key, Value value);
    /// Adds a key that is known to be new, without a scan.
    void append(std::string key, Value value, SourcePosition key_source = {});
    void erase(std::string_view key);
    void reserve(std::size_t count);

    bool empty() const;
    std::size_t size() const;
    const Entry* begin() const;
    const Entry* end() const;

    /// The same keys with the same values, in any order.
    bool operator==(const Table& other) const;

private:
    const Value* scan(std::string_view key) const;

    std::vector<Entry> entries_;
    WordFilter keys_;
};

/// A TOML date or time as it was written. Only users' own data holds one.
struct Timestamp {
    std::string text;

    friend bool operator==(const Timestamp&, const Timestamp&) = default;
};

/// What a TOML or JSON file can hold, and where it stood there. It keeps both parsers' heavy headers out of the code.
/// Reading it as the wrong kind gives the fallback or an empty result, so readers test the kind and report it first.
class Value {
public:
    enum class Kind { null, boolean, integer, decimal, text, timestamp, list, table };

    Value();
    Value(bool boolean);
    template <std::integral Integer>
    Value(Integer integer) : Value(static_cast<std::int64_t>(integer), Kind::integer) {}
    Value(double decimal);
    Value(std::string text);
    Value(std::string_view text);
    Value(const char* text);
    Value(Timestamp timestamp);
    Value(List list);
    Value(Table table);
    Value(const void*) = delete; // or any pointer would become a boolean

    // Out of line, so that the variant's members are compiled once.
    Value(const Value& other);
    Value(Value&& other) noexcept;
    Value& operator=(const Value& other);
    Value& operator=(Value&& other) noexcept;
    ~Value();

    Kind kind() const { return static_cast<Kind>(content_.index()); }
    bool is_null() const { return kind() == Kind::null; }
    bool is_boolean() const { return kind() == Kind::boolean; }
    bool is_integer() const { return kind() == Kind::integer; }
    bool is_number() const { return is_integer() || kind() == Kind::decimal; }
    bool is_text() const { return kind() == Kind::text; }
    bool is_list() const { return kind() == Kind::list; }
    bool is_table() const { return kind() == Kind::table; }

    bool boolean(bool fallback = false) const;
    std::int64_t integer(std::int64_t fallback = 0) const;
    /// The integer, held to the range of `int`.
    int small_integer(int fallback = 0) const;
    /// An integer or a decimal.
    double number(double fallback = 0) const;
    /// Text, or a timestamp as it was written.
    const std::string& text() const;
    const List& list() const;
    const Table& table() const;

    /// For changing a value in place. One of another kind is first replaced by an empty list or table.
    List& edit_list();
    Table& edit_table();

    /// The table's value for a key, or null.
    const Value& operator[](std::string_view key) const { return table()[key]; }

    /// Equal content, wherever it stood.
    bool operator==(const Value& other) const;

    SourcePosition source;

private:
    Value(std::int64_t integer, Kind kind);

    std::variant<std::monostate, bool, std::int64_t, double, std::string, Timestamp, List, Table> content_;
};

struct Entry {
    std::string key;
    Value value;
    SourcePosition key_source;
};

inline bool Table::empty() const {
    return entries_.empty();
}

inline std::size_t Table::size() const {
    return entries_.size();
}

inline const Entry* Table::begin() const {
    return entries_.data();
}

inline const Entry* Table::end() const {
    return entries_.data() + entries_.size();
}

/// For messages: "a whole number", "a list".
std::string_view describe(Value::Kind kind);

} // namespace lintel
