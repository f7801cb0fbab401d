#pragma once

#include "formats/editor/project.hpp"

#include <map>
#include <optional>
#include <set>
#include <string>

namespace lintel::formats::editor {

struct Meaning {
    Sense sense;
    /// Its collision shapes are rock, on top of whatever ground it is. If it has none, all of it is.
    bool collides = false;
    const Legend::Line* general = nullptr; ///< the range, pattern or property that gave it, if one did
};

/// Puts a project's names into Lintel's terms: by the mapping, or else by the names themselves. It guesses nothing,
/// since a lock that was taken for decoration would make the proof wrong.
class Glossary {
public:
    Glossary(const Mapping& mapping, const compile::Catalog& catalog, Diagnostics& diagnostics)
        : mapping_(mapping), catalog_(catalog), diagnostics_(diagnostics) {}

    /// The sense has the fields of the tile or the entity, by the names and in the types that its piece declares.
    /// A name that is not known is noted, and means nothing.
    Meaning tile(const Brush& brush, const Layer& layer);
    Meaning entity(const Entity& entity, const Layer& layer);

    /// Throws a `Refusal` that lists the names that were noted, if any were.
    void require_all_known() const;
    /// Warns of the ground that may not be what it was taken for.
    void warn_of_doubts() const;

private:
    /// `Drawn` is a brush or an entity. The fields that a line of the mapping picks it by are taken out of `fields`.
    template <typename Drawn>
    std::optional<Meaning> look_up(const Legend& legend, const Drawn& drawn, const Layer& layer, Table& fields);
    bool goes_by_its_tile(const Entity& entity, const Layer& layer) const;
    const Sense& sense_on(const Legend::Line& line);
    void take_selected(const Legend::Line& line, const std::string& kind, Table& fields) const;
    void note_if_overruled(const Legend::Line& line, const std::string& type);
    std::optional<Sense> by_name_or_layer(const std::string& name, Naming naming, const std::string& layer);
    void add_fields(Sense& sense, const std::string& kind, const Table& fields);
    void note_fields_of_ground(const Sense& sense, const std::string& kind, const Table& fields);
    std::string exact_target_of(const Sense& sense, const std::string& kind, const std::string& field) const;
    std::string target_of(const Sense& sense, const std::string& kind, const Entry& field);
    void add_props(Table& props, const Value& value);

    const Mapping& mapping_;
    const compile::Catalog& catalog_;
    Diagnostics& diagnostics_;
    std::set<std::string> unknown_layers_;
    std::set<std::string> unknown_tiles_;
    std::set<std::string> unknown_entities_;
    std::set<std::string> unknown_fields_;
    std::set<std::string> taken_as_floor_;    ///< unknown types in a layer of floor
    std::set<std::string> floor_in_barriers_; ///< layers that mean something else, and hold floor
    std::set<std::string> fields_of_floor_;
    std::set<std::string> overruled_;                 ///< types of Lintel's that a general line takes away
    std::set<std::string> dropped_references_;        ///< fields that a pattern takes away
    std::map<std::string, SourcePosition> undecided_; ///< the lines in use that a draft left for the user
};

/// Those that a thing or a room takes in an editor.
std::vector<std::string_view> field_names_of(const Sense& sense);

/// The fields by which a mapping can pick any tile or entity: `layer`, and for an object its `name` and `object`.
Table implicit_fields(const Brush& brush, const Layer& layer);
Table implicit_fields(const Entity& entity, const Layer& layer);

/// A list or a table from JSON text, or a list of names from text with commas. Anything else stays as it is.
Value unpacked(const Value& value, compile::Field::Type type, Diagnostics& diagnostics);

} // namespace lintel::formats::editor
