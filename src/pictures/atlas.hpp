#pragma once

#include "base/phrases.hpp"
#include "pictures/pictures.hpp"
#include "scene/plan.hpp"

#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace lintel::pictures {

struct RoomEntry {
    const scene::Room* room = nullptr;
    Square label_at; ///< the clear square nearest its middle
    std::vector<const scene::Sprite*> things;
    std::vector<const scene::Look*> terrains;

    /// Its own name, or else a word for what it is.
    std::string title() const;
    /// "Key A, 2 × spikes, water"
    std::string contents() const;
};

/// One floor, sorted into rooms.
struct Chart {
    scene::Plan plan;
    Rect bounds;                             ///< of the open squares
    std::vector<RoomEntry> rooms;            ///< none for the players
    std::vector<int> steps;                  ///< indices of the solution's steps here
    std::span<const scene::Sprite> landings; ///< of teleporters, on any floor
    std::span<const scene::Sprite> patches;  ///< a square of each stretch of terrain that has badges or a condition

    const scene::Floor& floor() const { return plan.floor(); }
};

/// A scene as one view shows it, with the cross-references that maps and notes share. It points into both.
class Atlas {
public:
    Atlas(const scene::Scene& scene, const View& view);

    const scene::Scene& scene() const { return *scene_; }
    const View& view() const { return *view_; }
    /// The floors that were asked for.
    const std::vector<Chart>& charts() const { return charts_; }

    std::string title() const;
    /// "Floor 2: The Cisterns"
    static std::string heading(const scene::Floor& floor);
    /// "One square is 3 m"
    std::string scale() const;

    /// Everything that bears a badge, on any floor: what opens first, and the doors last.
    struct Lock {
        scene::Badge badge;
        std::vector<std::pair<int, const scene::Sprite*>> bearers; ///< each with its floor
    };
    /// The locks with a bearer on a floor.
    std::vector<const Lock*> locks_on(const Chart& chart) const;
    /// "Key in room 3; locked door by room 5"
    std::string describe_lock(const Lock& lock, int from_floor) const;

    /// A step of the solution, with each part called as the notes call it: "Throw the lever L1."
    std::string step_text(int step) const;
    /// Whether the step is the one that loses the game.
    bool loses_at(int step) const;

private:
    void note_locks(int floor, const std::vector<scene::Sprite>& sprites);
    void place_steps(const std::vector<scene::Step>& steps);

    std::unique_ptr<const scene::Scene> players_scene_;
    const scene::Scene* scene_;
    const View* view_;
    std::vector<Chart> charts_;
    std::map<int, std::vector<scene::Sprite>> landings_; ///< by floor, as is the next
    std::map<int, std::vector<scene::Sprite>> patches_;
    std::map<std::string, Lock> locks_;
};

/// What a legend calls it.
std::string legend_of(const scene::Look& look);
/// The same, but for all that share its symbol: any secret door, or any kind of monster.
std::string name_in_legend(const scene::Sprite& sprite);
/// Its own name with its badges: "Key A".
std::string caption_of(const scene::Look& look);

inline bool is_thin_wall(const scene::Sprite& sprite) {
    return sprite.side && !sprite.is_door;
}

/// Thin walls and darkness are drawn with the ground.
inline bool has_symbol(const scene::Sprite& sprite) {
    return !is_thin_wall(sprite) && !sprite.look.traits.has(Trait::ambient);
}

} // namespace lintel::pictures
