#include "compile/inspection.hpp"
#include "compile/language.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::compile {
namespace {

/// Where a byte of a text stands, given where the text's opening quote does.
SourcePosition position_within(SourcePosition quote, std::string_view text, std::size_t offset) {
    const std::string_view before = text.substr(0, offset);
    if (!quote || before.find('\n') != std::string_view::npos) {
        return quote;
    }
    const auto starts_character = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; };
    return {quote.line, quote.column + 1 + static_cast<int>(std::ranges::count_if(before, starts_character))};
}

} // namespace

void Inspection::check_text(const Value& text, Field::Type type, std::optional<Place> at, SourcePosition otherwise) {
    try {
        if (type == Field::Type::condition) {
            read_condition(text.text(), overview(), nullptr);
        } else {
            read_effect(text.text(), overview(), nullptr);
        }
    } catch (const Slip& slip) {
        report({slip.code, Severity::error, slip.message, slip.advice, at,
                text.source ? position_within(text.source, text.text(), slip.offset) : otherwise});
    }
}

void Inspection::check_language(const model::Thing& thing, const Field& field, const Value& value) {
    using Type = Field::Type;
    if (field.type == Type::condition || field.type == Type::effects) {
        for (const Value& text : as_list(value)) {
            check_text(text, field.type, place(), source_of(thing, {}));
        }
    } else if (field.type == Type::range && value["with"].is_text()) {
        check_text(value["with"], Type::condition, place(), source_of(thing, {}));
    } else if (field.type == Type::cost) {
        for (const Entry& entry : value.table()) {
            try {
                require_count(entry.key, overview());
            } catch (const Slip& slip) {
                report({slip.code, Severity::error, slip.message, slip.advice, place(),
                        source_of(thing, entry.key_source)});
            }
        }
    }
}

void Inspection::check_state() {
    for (const Entry& entry : overview().dungeon()->state) {
        try {
            read_declaration(entry.key, entry.value);
        } catch (const Slip& slip) {
            report({slip.code, Severity::error, slip.message, slip.advice, {}, entry.value.source});
        }
        if (overview().part(entry.key) != nullptr || overview().labelled(entry.key) != nullptr) {
            report(
                {"id.duplicate",
                 Severity::error,
                 fmt::format("\"{}\" is in the [state], and is also the id of a thing or in starts_with.", entry.key),
                 "Give one of them another name.",
                 {},
                 entry.key_source});
        }
    }
}

} // namespace lintel::compile
