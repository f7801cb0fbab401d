#pragma once

#include "creatures/terrain.hpp"

#include <set>
#include <string>
#include <vector>

namespace lintel::creatures {

using MonsterId = rules::CreatureId;

struct Monster {
    static constexpr int most_patience = 40;

    enum class Stance : std::uint8_t {
        idle,
        alert,     ///< it is after the party
        returning, ///< to where it was placed
        asleep,
        dead
    };

    Stance stance = Stance::idle;
    bool hostile = true;
    int hit_points = 0;
    Place at;   ///< once it is dead, where what it held lies
    Place from; ///< its last step is from here to `at`, and ends at `arrives`
    Milliseconds arrives = 0;
    Milliseconds next_blow = 0;
    Place quarry;                 ///< where it last saw the party
    int patience = most_patience; ///< how many more steps it takes after a party that does not move

    bool is_alive() const { return stance != Stance::dead; }
};

/// Where every monster is and what it is doing. Only one with something to do has an alarm, and each runs out of things
/// to do unless the party moves or is being harmed, so no advance of the clock is long.
///
/// A monster never bars the party's way, since the proof walks past it.
class Monsters final : public run::Subsystem {
public:
    explicit Monsters(run::World& host);

    const Monster& operator[](MonsterId id) const { return monsters_[id]; }
    const rules::Creature& creature(MonsterId id) const { return world.rules().creatures[id]; }
    const rules::Species& species(MonsterId id) const { return *natures_[id].species; }
    const rules::Action& defeat(MonsterId id) const { return world.rules().actions[creature(id).defeat]; }

    /// "monster-0001"
    static std::string id_of(MonsterId id);
    /// None unless it is a living monster's.
    MonsterId living(std::string_view id) const;
    MonsterId beaten_by(rules::ActionId action) const;
    /// The living that are within so many steps, in the order of their ids.
    std::vector<MonsterId> near(Place place, int range) const;
    /// The living that the party can strike, in the order of their ids.
    std::vector<MonsterId> in_reach() const;
    /// A dead one whose key or trophy lies there.
    MonsterId remains_at(Place place) const;
    /// Whether it has something to do that does not wait on the party.
    bool is_busy(MonsterId id) const { return due({act_alarm, id.index}).has_value(); }
    /// Whether beating it from where the party stands leaves a state that the proof has examined: the party is on the
    /// stretch where the monster was placed, or could step onto that, beat it there, and step back.
    bool is_at_hand(MonsterId id) const;
    bool is_hunting() const { return !alert_.empty(); }
    /// The farthest that any monster sees.
    int longest_sight() const { return longest_sight_; }

    /// Makes it hostile and awake, and sets it on the party.
    void provoke(MonsterId id);
    void put_to_sleep(MonsterId id, Milliseconds span);
    /// Emits what happens to it. True if that is its death.
    bool wound(MonsterId id, int amount);
    void emit(std::string_view code, MonsterId id, std::string text, Table more = {});

    void ring(run::Alarm alarm) override;
    bool expects(run::Alarm alarm) const override;
    void settle() override;
    void on_event(const run::Event& event) override;
    void on_enter(Place from) override;
    bool occupies(Place place) const override;
    bool use() override;
    bool complete(rules::ActionId action) override;
    void archive(run::Archive& archive) override;
    void describe(Table& state, run::Scope scope) const override;
    void add_offers(std::vector<run::Offer>& offers) const override;
    void amend(rules::Rules& rules, rules::Values& values) const override;

private:
    enum AlarmKind { look_alarm, act_alarm };

    /// What follows from the rules alone.
    struct Nature {
        const rules::Species* species = nullptr;
        bool matters = false; ///< progress depends on beating it, so it goes nowhere that could cut it off from home
    };

    // In hunting.cpp.
    void look_round();
    void notice(MonsterId id);
    bool spots_party(MonsterId id) const;
    void act(MonsterId id);
    void hunt(MonsterId id);
    void strike(MonsterId id);
    void go_home(MonsterId id);
    bool can_step(MonsterId id, Place from, Direction direction) const;
    int leash(MonsterId id) const;
    void take_step(MonsterId id, Direction direction);
    Milliseconds step_time(MonsterId id) const;

    void set_stance(MonsterId id, Monster::Stance stance);
    void act_soon(MonsterId id);
    void look_soon();
    void fall(MonsterId id);
    void die(MonsterId id);
    Place landing_place(MonsterId id) const;
    void index_monsters();
    /// Whether something that progress depends on is still to be had from it.
    bool holds(MonsterId id) const;
    Table description(MonsterId id) const;

    Pool<rules::Creature, Monster> monsters_;
    bool has_fought_ = false; ///< since the encounter began

    // These follow from the rules and from `monsters_`.
    Pool<rules::Creature, Nature> natures_;
    std::map<rules::ActionId, MonsterId> by_defeat_;
    int longest_sight_ = 0;
    std::set<std::pair<Place, MonsterId>> bodies_; ///< of the living; in a game of logic only, none has one
    std::set<std::pair<Place, MonsterId>> remains_;
    std::set<MonsterId> alert_;
    Stretches stretches_;
};

/// `monster_id` and where it is, then `more`: the fields of each event about a monster.
std::vector<run::Field> monster_fields(std::vector<run::Field> more = {});

} // namespace lintel::creatures
