#pragma once

#include "base/diagnostic.hpp"
#include "compile/overview.hpp"

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <tuple>

namespace lintel::compile {

/// What a piece checks a thing with. A piece's `check` runs only for a thing that stands where a thing can, but its
/// fields may be at fault: those faults are already reported, and `is_sound` tells.
class Inspection : public Pass {
public:
    using Pass::Pass;

    /// These report at the current thing.
    void error(std::string code, std::string message, std::string advice);
    void warning(std::string code, std::string message, std::string advice);
    void note(std::string code, std::string message, std::string advice);
    /// Reports `field.invalid` where the field's value was written.
    void invalid(const model::Thing& thing, std::string_view field, std::string message, std::string advice);
    /// One that is the same as an earlier one, at the same position in the file, is dropped: a faulty legend entry is
    /// one fault, however often its glyph is used.
    void report(Diagnostic diagnostic);

    /// Whether the field is written, and is what the piece declares it to be.
    bool is_sound(const model::Thing& thing, std::string_view field) const;

    /// For a thing that one of its fields holds.
    void check_fields(const model::Thing& thing, const Piece& piece);

    /// Reports `PIECE.in_corridor` unless the thing is in a room.
    bool require_room(std::string_view noun);
    /// The first thing of the same piece in this room, unless this is that one.
    const Placed* earlier_in_room();

    /// Where a thing, or one of its values, stands in the file.
    SourcePosition source_of(const Placed& placed) const;
    SourcePosition source_of(const model::Thing& thing, SourcePosition within) const;
    /// None for a definition.
    std::optional<Place> place() const;

    /// `Did you mean "sluice"?`, or nothing. A file with very many faults gets it for the first few only.
    std::string suggest(std::string_view typed, std::span<const std::string_view> known);

    /// Checks all that the overview holds.
    void check_all();
    /// Then, if there is no error, what it has been lowered to.
    void check_lowered(const rules::Rules& rules);
    bool has_errors() const { return lintel::has_errors(diagnostics_); }
    /// In the order of the file.
    Diagnostics take_diagnostics();

private:
    void inspect(const Placed& placed);
    bool check_placement(const Placed& placed);
    void check_items(const Placed& placed);
    void check_terrain_tiles(int floor);
    void check_rooms(int floor);
    void check_settings();

    // In fields.cpp.
    bool may_suggest();
    void report_unknown_piece(const model::Thing& thing);
    void check_parts(const model::Thing& thing, const Field& field, const Value& value);

    // In language_checks.cpp.
    void check_state();
    void check_language(const model::Thing& thing, const Field& field, const Value& value);
    void check_text(const Value& text, Field::Type type, std::optional<Place> at, SourcePosition otherwise);

    Diagnostics diagnostics_;
    std::set<std::tuple<int, int, std::string>> reported_;
    std::map<std::tuple<int, int, std::string_view>, const Placed*> first_in_room_;
    int suggestions_ = 0;
};

} // namespace lintel::compile
