#pragma once

#include "formats/importing.hpp"

#include <initializer_list>
#include <map>
#include <string>

namespace lintel::formats::tiled {

/// The kind of an object or a tile, which Tiled 1.9 alone calls its class.
std::string class_of(const Value& holder);

/// Throws a `Refusal` if this is a table. Before version 1.2, Tiled's JSON had tables where it now has lists.
const List& list_since_1_2(const Value& value);

/// Reads properties, with the help of the classes and enums in Tiled's project file. That is opened on first use.
class Properties {
public:
    explicit Properties(Importing& job) : job_(job) {}

    /// The properties of `holders` as fields, and then the defaults of the class `kind`. The first of each name
    /// counts. `needs_all.1` and `needs_all.2` make one list, and `props.loot` goes in a table.
    Table fields_of(std::initializer_list<const Value*> holders, const std::string& kind);

    /// Says where the defaults came from, or that there may be some that were not found.
    void report(bool is_saved_by_tiled) const;

private:
    const Value& type_named(const std::string& name);
    void open_project();
    Value value_of(const Value& property);

    Importing& job_;
    bool has_looked_ = false;
    bool needs_project_ = false; ///< a property is of a custom type
    bool gave_defaults_ = false;
    std::string project_path_;
    std::map<std::string, const Value*> types_;
};

} // namespace lintel::formats::tiled
