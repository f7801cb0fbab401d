#include "run/world/party.hpp"

#include "base/words.hpp"
#include "document/text.hpp"
#include "run/built_in.hpp"
#include "run/world/progress.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::run {
namespace {

void wound(World& world, Member& member, int amount, std::string_view damage_type) {
    if (world.is_logic_only()) {
        return;
    }
    member.hit_points = std::max(0, member.hit_points - amount);
    world.emit("exploration.party.damaged",
               {{"character_id", member.id},
                {"amount", amount},
                {"damage_type", damage_type},
                {"hit_points", member.hit_points}},
               fmt::format("{} takes {} {} damage.", member.name, amount, damage_type));
    if (member.is_alive()) {
        return;
    }
    world.emit("exploration.party.member_died", {{"character_id", member.id}}, fmt::format("{} dies.", member.name));
    if (!is_party_alive(world)) {
        world.state().mode = Mode::game_over;
        ++world.state().deaths;
        world.emit("exploration.party.fell", {}, "The whole party has fallen.");
    }
}

} // namespace

std::vector<Member> default_party() {
    std::vector<Member> party;
    for (const char* name : {"Ash", "Bryn", "Corin", "Dara"}) {
        party.push_back({.id = fmt::format("character-{:04}", party.size() + 1), .name = name});
    }
    return party;
}

Member* find_member(World& world, std::string_view id) {
    std::vector<Member>& party = world.state().party;
    const auto found = std::ranges::find(party, id, &Member::id);
    return found != party.end() ? &*found : nullptr;
}

Member* first_living(World& world) {
    std::vector<Member>& party = world.state().party;
    const auto found = std::ranges::find_if(party, &Member::is_alive);
    return found != party.end() ? &*found : nullptr;
}

Member& leader(World& world) {
    Member* living = first_living(world);
    return living != nullptr ? *living : world.state().party.front();
}

bool is_party_alive(const World& world) {
    return std::ranges::any_of(world.state().party, &Member::is_alive);
}

Rejection unknown_member(const std::string& id) {
    return {"session.command.unknown_member",
            fmt::format("Nobody in the party has the id {}.", document::quoted(id)),
            {{"character", id}}};
}

Outcome check_member(World& world, const std::string& id) {
    const Member* member = find_member(world, id);
    if (member == nullptr) {
        return unknown_member(id);
    }
    if (!member->is_alive()) {
        return Rejection{
            "session.command.member_incapacitated", fmt::format("{} is dead.", member->name), {{"character", id}}};
    }
    return {};
}

void harm_party(World& world, const rules::Harm& harm) {
    std::vector<Member*> living;
    for (Member& member : world.state().party) {
        if (member.is_alive()) {
            living.push_back(&member);
        }
    }
    if (world.is_afoot() && !living.empty()) {
        harm_member(world, *world.random("harm").pick(living), harm);
    }
}

void harm_member(World& world, Member& member, const rules::Harm& harm) {
    rules::Harm left = harm;
    for (const std::unique_ptr<Subsystem>& subsystem : world.subsystems()) {
        left.amount = subsystem->soften(member, left);
    }
    if (world.is_afoot() && member.is_alive() && left.amount > 0) {
        wound(world, member, left.amount, left.type);
    }
}

void kill_party(World& world, std::string_view damage_type) {
    for (Member& member : world.state().party) {
        if (world.is_afoot() && member.is_alive()) {
            wound(world, member, member.hit_points, damage_type);
        }
    }
}

void restore_party(World& world) {
    for (Member& member : world.state().party) {
        member.hit_points = member.max_hit_points;
    }
}

std::optional<std::string> item_name(const World& world, std::string_view id) {
    for (const std::unique_ptr<Subsystem>& subsystem : world.subsystems()) {
        if (std::optional<std::string> name = subsystem->item_name(id)) {
            return name;
        }
    }
    if (id != iron_spikes && !world.scenario().counter_of(id)) {
        return std::nullopt;
    }
    std::string name(id);
    std::ranges::replace(name, '_', ' ');
    return name;
}

int count_item(const World& world, const std::string& id) {
    int count = 0;
    for (const Member& member : world.state().party) {
        const auto found = member.items.find(id);
        count += found != member.items.end() ? found->second : 0;
    }
    return count;
}

void announce_acquired(World& world, const Member& member, const std::vector<std::string>& ids, int coins_gp,
                       std::string text, const std::string& source) {
    world.emit("exploration.item.acquired",
               {{"character_id", member.id},
                {"item_ids", List(ids.begin(), ids.end())},
                {"coins_gp_value", coins_gp},
                {"id", text_or_null(source)}},
               std::move(text));
}

void give_items(World& world, Member& member, const std::vector<std::string>& ids, int coins_gp) {
    std::map<std::string, int> counts;
    for (const std::string& id : ids) {
        ++counts[id];
    }
    std::vector<std::string> names;
    for (const auto& [id, count] : counts) {
        int& held = member.items[id];
        const int added = std::min(count, Member::most_of_an_item - held);
        held += added;
        change(world, rules::Change::add(world.scenario().counter_of(id), added));
        const std::string name = item_name(world, id).value_or(id);
        names.push_back(count > 1 ? fmt::format("{} ({})", name, count) : name);
    }
    if (coins_gp > 0) {
        int& purse = world.state().coins_gp;
        purse += std::min(coins_gp, std::numeric_limits<int>::max() - purse);
        names.push_back(fmt::format("{} gold", coins_gp));
    }
    announce_acquired(world, member, ids, coins_gp,
                      fmt::format("{} gets {}.", member.name, names.empty() ? "nothing" : listed(names, "and")));
}

bool consume_item(World& world, const std::string& id) {
    for (Member& member : world.state().party) {
        if (const auto found = member.items.find(id); found != member.items.end()) {
            // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): `id` may be the very key that is erased
            const std::string used = id;
            if (--found->second == 0) {
                member.items.erase(found);
            }
            world.emit("exploration.item.consumed", {{"character_id", member.id}, {"item_id", used}},
                       fmt::format("{} uses up: {}.", member.name, item_name(world, used).value_or(used)));
            change(world, rules::Change::add(world.scenario().counter_of(used), -1));
            return true;
        }
    }
    return false;
}

Extension party_extension() {
    const Field character = Field::text("character_id");
    return {
        "members",
        {},
        {{"exploration.party.damaged",
          "A member has been harmed.",
          {character, Field::integer("amount"), Field::text("damage_type"), Field::integer("hit_points")}},
         {"exploration.party.member_died", "A member has no hit points left.", {character}},
         {"exploration.party.fell", "The last member has died, and the mode is game_over."},
         {"session.game.won", "The mode is victory."},
         {"exploration.item.acquired",
          "A member has got something.",
          {character, {"item_ids", Field::Type::texts}, Field::integer("coins_gp_value"), Field::text("id").optional()},
          Visibility::player,
          "item_acquired"},
         {"exploration.item.consumed",
          "An item has been used up.",
          {character, Field::text("item_id")},
          Visibility::player,
          "item_consumed"}}};
}

} // namespace lintel::run
