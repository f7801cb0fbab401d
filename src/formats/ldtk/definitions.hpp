#pragma once

#include "base/value.hpp"
#include "compile/piece.hpp"
#include "formats/editor/project.hpp"

#include <string>
#include <vector>

namespace lintel::formats::ldtk {

/// A field that the project defines.
struct Slot {
    enum class Type { boolean, integer, text, lines, reference };

    std::string name;
    Type type = Type::text;
    bool is_list = false;
    std::string_view summary;
    bool fallback = false; ///< a boolean is never null
    int uid = 0;

    /// As `__type` has it: "Array<EntityRef>".
    std::string type_name() const;
};

struct EntityKind {
    std::string name;
    std::string_view summary;
    bool is_resizable = false;
    std::vector<Slot> slots;
    int uid = 0;
};

/// What a project says once for all its levels. Every piece is defined, used or not, so that it can be placed.
class Definitions {
public:
    Definitions(const editor::Project& project, const compile::Catalog& catalog);

    Table to_table() const;

    int grid_pixels() const { return project_.tile_size > 0 ? project_.tile_size : 16; }
    /// Of a brush in its IntGrid, or 0 for none.
    int value_of(std::uint32_t brush) const { return values_[brush]; }
    const EntityKind& kind(std::string_view name) const;
    const std::vector<Slot>& level_slots() const { return level_slots_; }
    /// For the layer at this index in each level.
    static int layer_uid(std::size_t index) { return static_cast<int>(index) + 1; }
    /// The first that is free.
    int next_uid() const { return last_uid_ + 1; }

private:
    void add_users_fields(const editor::Entity& entity);
    List values_of_layer(std::size_t index) const;
    Table layer_definition(std::size_t index) const;

    const editor::Project& project_;
    std::vector<EntityKind> kinds_;
    std::vector<Slot> level_slots_;
    std::vector<int> values_{0};
    int last_uid_ = 0;
};

/// LDtk requires many keys that all get the same value here.
void append_all(Table& table, std::initializer_list<std::string_view> keys, const Value& value);

/// "#rrggbb"
std::string colour_text(std::string_view name);

} // namespace lintel::formats::ldtk
