#include "run/saves/archive.hpp"

#include "run/world/index.hpp"
#include "run/world/state.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::run {

Archive::Archive(Purpose purpose, const rules::Rules& rules, const Value* source)
    : purpose_(purpose), rules_(rules), source_(source) {}

Value Archive::take() {
    if (purpose_ == Purpose::describe) {
        return Table{{"type", "object"}, {"properties", std::move(table_)}};
    }
    return std::move(table_);
}

void Archive::require(bool sound, std::string_view what) const {
    if (is_reading() && !sound) {
        throw Refusal("save.damaged", fmt::format("The save is damaged: its \"{}\" does not fit its dungeon.", what));
    }
}

const Value* Archive::visit(std::string_view key, Value written, std::string_view type) {
    if (is_reading()) {
        const Value* found = source_->table().find(key);
        require(found == nullptr || type.empty() || found->kind() == written.kind(), key);
        return found;
    }
    if (purpose_ == Purpose::describe) {
        written = type.empty() ? Table{} : Table{{"type", type}};
    }
    table_.append(std::string(key), std::move(written));
    return nullptr;
}

void Archive::boolean(std::string_view key, bool& value) {
    if (const Value* read = visit(key, value, "boolean")) {
        value = read->boolean();
    }
}

void Archive::text(std::string_view key, std::string& value) {
    if (const Value* read = visit(key, value, "string")) {
        value = read->text();
    }
}

void Archive::data(std::string_view key, Value& value) {
    if (const Value* read = visit(key, value, {})) {
        value = *read;
    }
}

void Archive::place(std::string_view key, Place& value) {
    if (const Value* read = visit(key, List{value.floor, value.square.x, value.square.y}, "array")) {
        const List& parts = read->list();
        require(parts.size() == 3 && std::ranges::all_of(parts, &Value::is_integer), key);
        value = {parts[0].small_integer(), {parts[1].small_integer(), parts[2].small_integer()}};
    }
    if (is_reading()) {
        require(value.floor >= 1 && value.floor <= std::ssize(rules_.floors), key);
        require(rules_.floors[value.floor - 1].contains(value.square), key);
    }
}

void Archive::direction(std::string_view key, Direction& value) {
    constexpr std::array<std::string_view, 4> names{"north", "east", "south", "west"};
    choice(key, value, names);
}

void Archive::variable(std::string_view key, rules::VariableId& value, const Index& index) {
    std::string name = value ? rules_.variables[value].name() : "";
    text(key, name);
    if (is_reading()) {
        value = index.variable(name);
        require(static_cast<bool>(value), key);
    }
}

void Archive::time(std::string_view key, Milliseconds& value) {
    integer(key, value, 0, 2 * end_of_time);
}

std::int64_t Archive::whole_number(std::string_view key, std::int64_t value, std::int64_t least, std::int64_t most) {
    if (const Value* read = visit(key, value, "integer")) {
        value = read->integer();
    }
    require(value >= least && value <= most, key);
    return value;
}

int Archive::chosen(std::string_view key, int value, std::span<const std::string_view> names) {
    if (purpose_ == Purpose::describe) {
        table_.append(std::string(key), Table{{"enum", List(names.begin(), names.end())}});
    } else if (const Value* read = visit(key, names[value], "string")) {
        const auto found = std::ranges::find(names, read->text());
        require(found != names.end(), key);
        return static_cast<int>(found - names.begin());
    }
    return value;
}

void Archive::group(std::string_view key, const std::function<void(Archive&)>& name_fields) {
    const Value* source = is_reading() ? visit(key, Table{}, "object") : nullptr;
    if (is_reading() && source == nullptr) {
        return;
    }
    Archive inner(purpose_, rules_, source);
    name_fields(inner);
    table_.append(std::string(key), inner.take());
}

void Archive::tables(std::string_view key, std::size_t count,
                     const std::function<void(Archive&, std::size_t)>& name_fields) {
    const auto one = [&](std::size_t index, const Value* source) {
        Archive inner(purpose_, rules_, source);
        name_fields(inner, index);
        return inner.take();
    };
    if (purpose_ == Purpose::describe) {
        table_.append(std::string(key), Table{{"type", "array"}, {"items", one(count, nullptr)}});
    } else if (purpose_ == Purpose::write) {
        List written;
        for (std::size_t index = 0; index < count; ++index) {
            written.push_back(one(index, nullptr));
        }
        table_.append(std::string(key), std::move(written));
    } else if (const Value* read = visit(key, List{}, "array")) {
        require(read->list().size() == count && std::ranges::all_of(read->list(), &Value::is_table), key);
        for (std::size_t index = 0; index < count; ++index) {
            one(index, &read->list()[index]);
        }
    }
}

} // namespace lintel::run
