#pragma once

#include "compile/survey.hpp"
#include "scene/scene.hpp"

#include <array>
#include <map>
#include <string>
#include <string_view>
#include <unordered_set>

namespace lintel::compile {

/// What a piece gives a thing its look with. The dungeon may have faults, so any field may be missing or of the wrong
/// kind. A look's symbol and glyph may be left out: they are then the piece's.
class Staging : public Pass {
public:
    scene::Scene& scene() { return scene_; }
    /// The room of the thing in question, or null.
    scene::Room* own_room();

    /// What ties a part, or a kind of small key, to the doors that need it.
    scene::Badge badge(std::string_view part_id);
    scene::Badge small_key_badge(std::string_view kind);
    /// "the key A", "the lever sluice (L1)"
    std::string label_of(std::string_view part_id);

    /// Adds to a look the badge of the thing's `id`, and says in its note what the thing `needs` and `carries`.
    scene::Look with_parts(const model::Thing& thing, scene::Look look);

    static scene::Scene run(const Survey& survey);

private:
    using Badges = std::map<std::string, scene::Badge, std::less<>>;

    explicit Staging(const Survey& survey);

    void add_floor(int number);
    bool needs_badge(std::string_view part_id) const;
    scene::Look look_of(const model::Thing& thing, const Piece* piece);
    scene::Badge badge_for(Badges& badges, std::string_view key, char letter, bool numbered);

    scene::Scene scene_;
    Badges part_badges_;
    Badges small_key_badges_;
    std::unordered_set<std::string_view> needed_from_afar_; ///< parts that a thing in another room `needs`
    std::map<std::string, std::string_view> claims_;        ///< the labels that go with a part's name, and its id
    std::array<int, 26> numbers_{};                         ///< the last that was given with each letter
};

} // namespace lintel::compile
