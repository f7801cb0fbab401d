#pragma once

#include "formats/editor/project.hpp"

#include <map>
#include <optional>
#include <set>
#include <string>

namespace lintel::formats::editor {

/// Puts a project's names into Lintel's terms: by the mapping, or else by the names themselves. It guesses nothing,
/// since a lock that was taken for decoration would make the proof wrong.
class Glossary {
public:
    Glossary(const Mapping& mapping, const compile::Catalog& catalog, Diagnostics& diagnostics)
        : mapping_(mapping), catalog_(catalog), diagnostics_(diagnostics) {}

    /// The sense has the fields of the tile or the entity, by the names and in the types that its piece declares.
    /// A name that is not known is noted, and means nothing.
    Sense tile(const Brush& brush, const std::string& layer);
    Sense entity(const Entity& entity, const std::string& layer);

    /// Throws a `Refusal` that lists the names that were noted, if any were.
    void require_all_known() const;

private:
    std::optional<Sense> look_up(const Mapping::ByName<Sense>& mapped, const std::vector<std::string>& names,
                                 const std::string& layer) const;
    void add_fields(Sense& sense, const std::string& kind, const Table& fields);
    std::string target_of(const Sense& sense, const std::string& kind, const std::string& field) const;
    void add_props(Table& props, const Value& value);

    const Mapping& mapping_;
    const compile::Catalog& catalog_;
    Diagnostics& diagnostics_;
    std::set<std::string> unknown_layers_;
    std::set<std::string> unknown_tiles_;
    std::set<std::string> unknown_entities_;
    std::set<std::string> unknown_fields_;
};

/// A list or a table from JSON text, or a list of names from text with commas. Anything else stays as it is.
Value unpacked(const Value& value, compile::Field::Type type, Diagnostics& diagnostics);

} // namespace lintel::formats::editor
