#pragma once

#include "compile/floor_plan.hpp"
#include "compile/piece.hpp"
#include "model/dungeon.hpp"
#include "rules/primitives.hpp"

#include <deque>
#include <map>
#include <memory>
#include <span>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace lintel::compile {

/// What a monster or a chest holds, as a thing of its own.
struct Item {
    model::Thing thing;
    const Piece* piece = nullptr; ///< null if there is no such piece
};

/// A thing, a terrain or a definition, with what has been found out about it.
struct Placed {
    const model::Thing* thing = nullptr;
    const Piece* piece = nullptr; ///< null if there is no such piece
    Place at;                     ///< on floor 0 for a definition; for a thing on an edge, the open square if one is
    std::optional<Direction> side;
    rules::Origin origin;
    int terrain = 0;               ///< for a painted terrain, its number on its floor
    const Placed* rival = nullptr; ///< an earlier thing on the same square or edge, which is a fault
    int slot = 0; ///< for one of an area's `things`, its number there, from 1. It is then `at` the area's place.
    std::vector<Item> items;

    bool is(Trait trait) const { return piece != nullptr && piece->traits_of(*thing).has(trait); }
};

/// Something that can be done: taken, thrown, read, beaten or solved.
struct Part {
    const model::Thing* thing = nullptr; ///< the first to declare it; null if the party only brings it
    const Piece* piece = nullptr;        ///< that thing's, or null
    const Placed* holder = nullptr;      ///< that thing, or the one that carries it
    bool brought = false;                ///< named in `starts_with`
    std::vector<const Placed*> doors;    ///< those that name it
    /// Its id is only for other programs, so maps, notes and play go on as if it had none. That is so if no rule names
    /// it, and it is a small key's or only repeats its piece, as "chest_3" does.
    bool is_silent = false;

    bool is(Trait trait) const { return piece != nullptr && piece->traits_of(*thing).has(trait); }
};

constexpr bool is_flag(std::string_view part) {
    return part.starts_with("flag:");
}

/// The value as a list: a value that is no list is a list of one, and null is empty.
std::span<const Value> as_list(const Value& value);
/// The places in a value that is one place or a list of them.
std::vector<Place> places_in(const Value& value);

/// The things, parts, powers and rooms of a dungeon, or of one floor. Checking, lowering and staging start from it.
/// It points into the model, which may have faults.
class Overview {
public:
    Overview(const model::Dungeon& dungeon, const Catalog& catalog);
    Overview(const model::Floor& floor, int number, const Catalog& catalog, const model::Settings& settings);
    Overview(const Overview&) = delete;
    Overview& operator=(const Overview&) = delete;

    const Catalog& catalog() const { return *catalog_; }
    /// Null in the overview of one floor.
    const model::Dungeon* dungeon() const { return dungeon_; }
    const model::Settings& settings() const { return settings_; }

    int first_floor() const { return first_floor_; }
    int last_floor() const { return first_floor_ + static_cast<int>(floors_.size()) - 1; }
    bool has_floor(int number) const { return number >= first_floor() && number <= last_floor(); }
    const model::Floor& floor(int number) const { return *floors_[number - first_floor_].drawn; }
    const FloorPlan& plan(int number) const { return floors_[number - first_floor_].plan; }

    /// The definitions, then each floor's terrains and things. An edge that is named from both sides is here once.
    const std::vector<Placed>& things() const { return things_; }
    bool uses(std::string_view piece) const;
    /// The one thing that stands on a square, or null.
    const Placed* thing_at(Place place) const;
    /// The terrain of a square, painted or placed, or null.
    const model::Thing* terrain_at(Place place) const;

    /// Null for a flag, and for an id that nothing declares or brings.
    const Part* part(std::string_view id) const;
    /// In the order of `things`.
    const std::vector<std::string_view>& part_ids() const { return part_ids_; }
    /// "the key a", or "the tin key" if it has that name.
    std::string label_of(std::string_view part_id) const;
    /// Whether anything gives a power. A part is one, and so is a flag.
    bool grants(std::string_view power) const;
    /// Whether a thing grants it as a power.
    bool has_power(std::string_view power) const { return powers_.contains(power); }
    /// The first thing whose id that is, if the id is no part. Null if there is none.
    const Placed* labelled(std::string_view id) const;
    /// Those of all things, parts or not.
    std::vector<std::string_view> ids() const;
    /// A thing's id, or nothing if that is silent.
    std::string_view spoken_id(const model::Thing& thing) const;
    /// Null unless `[state]` declares it soundly.
    const rules::Variable* state(std::string_view name) const;
    /// All that a condition might mean by a word.
    std::vector<std::string_view> names() const;
    /// The definitions that are areas, in the order of their numbers.
    const std::vector<const Placed*>& areas() const { return areas_; }
    /// "at floor 1 (4, 2)", "in the area vault"
    std::string where(const Placed& placed) const;
    /// Those that things grant, in the order of `things`.
    const std::vector<std::string_view>& powers() const { return power_names_; }

    /// A cache for what a piece works out once for the whole dungeon. `Memo(overview)` is made on the first call.
    template <typename Memo>
    Memo& memo() const {
        static char key = 0; // only its address matters
        std::shared_ptr<void>& slot = memos_[&key];
        if (!slot) {
            slot = std::make_shared<Memo>(*this);
        }
        return *static_cast<Memo*>(slot.get());
    }

private:
    struct Level {
        const model::Floor* drawn;
        FloorPlan plan;
        Grid<std::int32_t> standing; ///< 0, or a number in `things_`, from 1
    };

    void add_floor(const model::Floor& floor);
    void add_area(const Placed& area);
    void add(Placed placed);
    void declare(const model::Thing& thing, const Piece* piece, const Placed& holder);
    void link_doors();
    void find_silent_parts();
    void hear(const Value& value, WordFilter silent);

    const Catalog* catalog_;
    const model::Dungeon* dungeon_ = nullptr;
    model::Settings settings_;
    int first_floor_ = 1;
    std::vector<Level> floors_;
    std::vector<Placed> things_; ///< reserved in full, so that pointers into it hold
    std::unordered_map<std::string_view, Part> parts_;
    std::vector<std::string_view> part_ids_;
    std::map<std::string_view, const Placed*> labels_;
    std::map<std::string_view, rules::Variable> state_;
    std::vector<const Placed*> areas_;
    std::deque<model::Thing> things_of_areas_;
    std::unordered_set<std::string_view> powers_;
    std::vector<std::string_view> power_names_;
    mutable std::map<const void*, std::shared_ptr<void>> memos_;
};

/// One pass over an overview's things. A piece's functions get it while it is at their thing, the *current* one.
class Pass {
public:
    explicit Pass(const Overview& overview) : overview_(&overview) {}

    const Overview& overview() const { return *overview_; }
    /// The current thing, or the one that carries it.
    const Placed& placed() const { return *placed_; }
    Place at() const { return placed_->at; }
    const FloorPlan& plan() const { return overview_->plan(at().floor); }
    /// The room that it stands in, or null.
    const FloorPlan::Room* room() const { return at().floor > 0 ? plan().room_at(at().square) : nullptr; }

    /// A field as it was written, or else its fallback.
    const Value& value(const model::Thing& thing, std::string_view field) const;

    void move_to(const Placed& placed) { placed_ = &placed; }

private:
    const Overview* overview_;
    const Placed* placed_ = nullptr;
};

} // namespace lintel::compile
