#include "run/wire/wire.hpp"

namespace lintel::run {

Field Field::boolean(std::string_view name) {
    return {.name = name, .type = Type::boolean};
}

Field Field::integer(std::string_view name, std::int64_t least, std::int64_t most) {
    return {.name = name, .type = Type::integer, .least = least, .most = most};
}

Field Field::text(std::string_view name) {
    return {.name = name, .type = Type::text};
}

Field Field::choice(std::string_view name, std::vector<std::string_view> choices) {
    return {.name = name, .type = Type::choice, .choices = std::move(choices)};
}

Field Field::direction(std::string_view name) {
    return choice(name, {"north", "east", "south", "west"});
}

Field Field::optional(Value meaning) const {
    Field field = *this;
    field.required = false;
    field.fallback = std::move(meaning);
    return field;
}

std::vector<Field> coin_fields() {
    constexpr int most_coins = 100'000'000;
    std::vector<Field> fields;
    fields.reserve(coin_kinds.size());
    for (const auto& [name, worth] : coin_kinds) {
        fields.push_back(Field::integer(name, 0, most_coins).optional());
    }
    return fields;
}

Direction direction_of(const Value& value) {
    return direction_named(value.text()).value();
}

Value text_or_null(const std::string& text) {
    return text.empty() ? Value() : Value(text);
}

std::string_view EventType::wire_type() const {
    const std::size_t start = code.find('.') + 1;
    return event_type.empty() ? code.substr(start, code.rfind('.') - start) : event_type;
}

} // namespace lintel::run
