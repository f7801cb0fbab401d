#include "base/limits.hpp"
#include "creatures/allies.hpp"
#include "creatures/belongings.hpp"
#include "creatures/combat.hpp"
#include "creatures/parts.hpp"
#include "run/commands/things.hpp"
#include "run/world/movement.hpp"
#include "run/world/party.hpp"
#include "run/world/progress.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::creatures {
namespace {

using Effect = rules::Item::Effect;

/// One use of an item. Each effect checks all that could reject it, then `commit`s, and only then acts.
class ItemUse {
public:
    ItemUse(run::World& world, const Table& command, const rules::Item& item)
        : world_(world), command_(command), id_(command["item_id"].text()), item_(item),
          belongings_(world.subsystem<Belongings>()), monsters_(world.subsystem<Monsters>()), here_(world.state().at) {}

    run::Outcome perform() {
        if (item_.effect == Effect::blink && !aim() && belongings_.way_back()) {
            return blink_back();
        }
        if (const Milliseconds ready = belongings_.ready_at(id_); ready > world_.now()) {
            return run::Rejection{
                "exploration.item.recharging", "That spell is not ready yet.", {{"ready_at_ms", ready}}};
        }
        return item_.kind == rules::Item::Kind::ally ? summon() : take_effect();
    }

private:
    run::Outcome take_effect() {
        switch (item_.effect) {
        case Effect::heal:
            return cure();
        case Effect::power:
        case Effect::phase:
            commit();
            belongings_.begin(id_);
            return {};
        case Effect::blink:
            return blink();
        case Effect::telekinesis:
            return fetch();
        case Effect::dig:
            return tunnel();
        case Effect::vaporize:
            return vaporize();
        case Effect::sleep_gas:
        case Effect::sleep_dart:
        case Effect::blast:
            return hurl();
        case Effect::fight:
        case Effect::none:
            break;
        }
        return run::Rejection{"exploration.item.not_usable", "That does its work by being carried."};
    }

    static run::Rejection pointless(std::string text) { return {"exploration.item.no_effect", std::move(text)}; }
    static run::Rejection unaimed(std::string_view what) {
        return {"exploration.item.no_target", fmt::format("That needs {}.", what)};
    }
    run::Rejection unseen() const {
        return {"exploration.item.out_of_sight", "That is out of sight or out of range.", {{"range", item_.range}}};
    }

    void announce() {
        world_.emit("exploration.item.used", {{"item_id", id_}}, fmt::format("You use the {}.", item_.name));
    }
    void commit() {
        announce();
        belongings_.spend(id_);
    }

    std::optional<Place> aim() const {
        if (!command_.contains("x") || !command_.contains("y")) {
            return std::nullopt;
        }
        return Place{here_.floor, {command_["x"].small_integer(), command_["y"].small_integer()}};
    }
    bool is_in_sight(Place place) const { return sees(world_, here_, place, item_.range); }

    run::Outcome summon() {
        if (world_.subsystem<Allies>().is_here(id_)) {
            return pointless("That ally is here already.");
        }
        commit();
        world_.subsystem<Allies>().summon(id_);
        return {};
    }

    run::Outcome cure() {
        const run::Member* patient = most_hurt(world_);
        if (const Value* named = command_.find("character_id")) {
            if (run::Outcome rejection = run::check_member(world_, named->text())) {
                return rejection;
            }
            patient = run::find_member(world_, named->text());
        }
        if (patient == nullptr || patient->hit_points == patient->max_hit_points) {
            return pointless("There is no wound to heal.");
        }
        commit();
        heal(world_, patient->id, item_.amount);
        return {};
    }

    void jump_to(Place place) { run::jump(world_, place.square, run::centre_of(world_.rules().pace, place.square)); }

    run::Outcome blink() {
        const std::optional<Place> to = aim();
        if (!to) {
            return unaimed("the x and y of a square");
        }
        if (!is_in_sight(*to)) {
            return unseen();
        }
        if (*to == here_ || run::barrier_at(world_, *to) != nullptr) {
            return pointless("You cannot blink to that square.");
        }
        commit();
        belongings_.set_way_back(here_);
        jump_to(*to);
        return {};
    }

    run::Outcome blink_back() {
        const Place to = *belongings_.way_back();
        if (!is_in_sight(to) || run::barrier_at(world_, to) != nullptr) {
            return unseen();
        }
        announce();
        belongings_.set_way_back(std::nullopt);
        jump_to(to);
        return {};
    }

    run::Outcome fetch() {
        const std::optional<Place> from = aim();
        if (!from) {
            return unaimed("the x and y of a square");
        }
        if (!is_in_sight(*from)) {
            return unseen();
        }
        const MonsterId fallen = monsters_.remains_at(*from);
        rules::ActionId taking = fallen ? monsters_.creature(fallen).defeat : rules::ActionId();
        for (const rules::ActionId id : world_.index().actions_at(*from)) {
            const rules::Action& action = world_.rules().actions[id];
            taking =
                !taking && action.verb.manner == rules::Verb::Manner::take && run::can_do(world_, action) ? id : taking;
        }
        if (!taking) {
            return pointless("There is nothing loose on that square.");
        }
        commit();
        run::use_thing(world_, taking);
        return {};
    }

    run::Outcome tunnel() {
        if (!command_.contains("direction")) {
            return unaimed("a direction");
        }
        std::vector<Square> line;
        for (int steps = 1; steps <= item_.range; ++steps) {
            line.push_back(step(here_.square, run::direction_of(command_["direction"]), steps));
        }
        return dig(line);
    }

    run::Outcome vaporize() {
        std::vector<Square> around;
        const int reach = item_.range;
        for (const Square square :
             squares_of({here_.square.x - reach, here_.square.y - reach, 2 * reach + 1, 2 * reach + 1})) {
            if (steps_between(square, here_.square) <= reach) {
                around.push_back(square);
            }
        }
        return dig(around);
    }

    /// The outermost rock of a floor stays.
    run::Outcome dig(std::vector<Square> squares) {
        const Grid<rules::Cell>& cells = world_.rules().floors[here_.floor - 1];
        const Rect inside{1, 1, cells.width() - 2, cells.height() - 2};
        std::erase_if(squares, [&](Square square) { return !inside.contains(square) || cells[square].open; });
        if (squares.empty()) {
            return pointless("There is no rock there that can be dug.");
        }
        commit();
        List dug;
        for (const Square square : squares) {
            rules::Cell cell = cells[square];
            cell.open = true;
            cell.height = cells[here_.square].height;
            world_.set_cell({here_.floor, square}, cell);
            dug.emplace_back(List{square.x, square.y});
        }
        world_.emit("exploration.rock.dug", {{"level_number", here_.floor}, {"squares", std::move(dug)}},
                    "The rock melts away.");
        return {};
    }

    /// The nearest in sight, and one that is after the party before any other.
    MonsterId nearest_target() const {
        std::vector<MonsterId> seen = monsters_.near(here_, item_.range);
        std::erase_if(seen, [&](MonsterId id) { return !is_in_sight(monsters_[id].at); });
        const auto rank = [&](MonsterId id) {
            return std::pair(monsters_[id].stance != Monster::Stance::alert,
                             steps_between(monsters_[id].at.square, here_.square));
        };
        return seen.empty() ? MonsterId() : *std::ranges::min_element(seen, {}, rank);
    }

    run::Outcome hurl() {
        const Value* named = command_.find("monster_id");
        const MonsterId target = named != nullptr ? monsters_.living(named->text()) : nearest_target();
        if (!target) {
            return unaimed("a living monster in sight");
        }
        if (!is_in_sight(monsters_[target].at)) {
            return unseen();
        }
        if (run::Outcome rejection = check_beatable(world_, target)) {
            return rejection;
        }
        if (item_.effect == Effect::blast) {
            commit();
            assail(world_, target, item_.amount);
            return {};
        }
        return lull(target);
    }

    run::Outcome lull(MonsterId target) {
        constexpr int cloud_radius = 2;
        const Place centre = monsters_[target].at;
        std::vector<MonsterId> sleepers =
            item_.effect == Effect::sleep_gas ? monsters_.near(centre, cloud_radius) : std::vector{target};
        std::erase_if(sleepers, [&](MonsterId id) {
            return monsters_.species(id).is_boss || check_beatable(world_, id) ||
                   !sees(world_, centre, monsters_[id].at, cloud_radius);
        });
        if (sleepers.empty()) {
            return pointless("A boss never sleeps.");
        }
        commit();
        for (const MonsterId id : sleepers) {
            monsters_.put_to_sleep(id, item_.lasts);
        }
        return {};
    }

    run::World& world_;
    const Table& command_;
    const std::string& id_;
    const rules::Item& item_;
    Belongings& belongings_;
    Monsters& monsters_;
    Place here_;
};

run::Outcome use_item(run::World& world, const Table& command) {
    constexpr Milliseconds using_time = 600;
    const std::string& id = command["item_id"].text();
    if (run::count_item(world, id) == 0) {
        return run::Rejection{"exploration.item.not_carried", "Nobody in the party has that.", {{"item", id}}};
    }
    const rules::Item* item = world.subsystem<Belongings>().item(id);
    if (item == nullptr) {
        return run::Rejection{"exploration.item.not_usable", "The dungeon does not say what that does."};
    }
    run::Outcome rejection = ItemUse(world, command, *item).perform();
    // A blink takes no time, or there would be no getting out of a frost cave.
    if (!rejection && item->effect != Effect::blink) {
        world.pass_time(using_time);
    }
    return rejection;
}

} // namespace

run::CommandType use_item_command() {
    using run::Field;
    return {"use_item",
            "Drinks, reads, casts, throws or summons. Which other fields it needs depends on the item's effect.",
            use_item,
            {Field::text("item_id"), Field::integer("x", 0, limits::floor_side).optional(),
             Field::integer("y", 0, limits::floor_side).optional(), Field::direction().optional(),
             Field::text("monster_id").optional(), Field::text("character_id").optional()}};
}

} // namespace lintel::creatures
