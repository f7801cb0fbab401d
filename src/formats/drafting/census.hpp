#pragma once

#include "formats/drafting/vocabulary.hpp"
#include "formats/editor/project.hpp"

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace lintel::formats::drafting {

enum class Section { layers, tiles, entities };

/// How the things of one kind use a field, where it is not blank.
struct FieldUse {
    std::set<std::string> values; ///< the plain ones, as a selector spells them
    bool repeats = false;         ///< one map has the same value twice
    bool is_text = false;
    bool is_list = false;
    bool refers = false;
    std::set<std::size_t> targets; ///< the kinds that it refers to
};

/// The tiles or entities that one line of a mapping will speak of.
struct Kind {
    Section section = Section::entities;
    std::string key;     ///< of that line
    std::string name;    ///< their type or name; empty if they have none
    std::string variant; ///< the value of a field that tells them from others of the name, or a flag's name
    Hint hint;
    std::optional<Sense> own; ///< what Lintel takes the name for, with no mapping
    bool is_label = false;    ///< the name is no class, so a line for its layer would come before `own`
    bool is_ours = false;     ///< it is in an export of Lintel's, and means what it says
    Table paint;              ///< of a tile: the `layer` and the `tile` where it is first met
    int count = 0;
    int most_in_a_map = 0;
    std::set<std::string> labels;
    std::map<std::string, FieldUse> fields;
    std::set<std::string> maps;
};

/// The tiles of one layer that say nothing of what they are.
struct PlainTiles {
    std::string layer;
    bool is_hidden = false;
    bool is_lowest = false;
    std::int64_t count = 0;
    std::int64_t colliding = 0;
    /// For each tile by its name: how often it is drawn, and whether it collides.
    std::map<std::string, std::pair<std::int64_t, bool>> tiles;
    std::set<std::string> fields;
};

struct Source {
    std::string path;
    editor::Project project;
};

/// All that some projects draw, in the order in which it is first met.
struct Census {
    std::vector<Kind> kinds;
    std::vector<PlainTiles> layers;
    std::map<std::string, int> entities_by_layer; ///< but for walls
    std::set<std::string> layers_with_names;      ///< they have tiles or entities that get lines of their own
    bool numbers_repeat = false;                  ///< two things of one map have the same number in a field `id`
};

Census take_census(std::span<const Source> sources, const compile::Catalog& catalog);

} // namespace lintel::formats::drafting
