#include "base/words.hpp"
#include "run/built_in.hpp"
#include "run/mechanisms/doors.hpp"
#include "run/mechanisms/traps.hpp"
#include "run/world/party.hpp"

#include <fmt/format.h>

namespace lintel::run {
namespace {

struct Finds {
    List names;
    std::vector<std::string> phrases;
};

Finds find_secret_doors(World& world) {
    Finds finds;
    Doors& doors = world.doors();
    const Place at = world.state().at;
    for (const Direction direction : all_directions) {
        for (const rules::GateId gate : doors.toward(at, direction)) {
            if (gate && doors.is_hidden(gate)) {
                doors.set_discovered(gate, true);
                finds.names.emplace_back(fmt::format("secret_door:{}", name_of(direction)));
                finds.phrases.push_back(fmt::format("a secret door to the {}", name_of(direction)));
            }
        }
    }
    return finds;
}

Finds find_traps(const World& world) {
    Finds finds;
    const Place at = world.state().at;
    const auto look = [&](Place place, std::string_view name, std::string_view phrase) {
        for (const rules::TrapId trap : world.index().traps_at(place)) {
            if (world.subsystem<Traps>().is_armed(trap)) {
                finds.names.emplace_back(fmt::format("trap:{}", name));
                finds.phrases.push_back(fmt::format("a trap ({}) {}", world.rules().traps[trap].name, phrase));
            }
        }
    };
    look(at, "here", "under your feet");
    for (const Direction direction : all_directions) {
        if (world.rules().adjoins(at, direction)) {
            look(step(at, direction), name_of(direction), fmt::format("to the {}", name_of(direction)));
        }
    }
    return finds;
}

Outcome search(World& world, const Table& command) {
    const std::string id = command.contains("character_id") ? command["character_id"].text() : leader(world).id;
    if (Outcome rejection = check_member(world, id)) {
        return rejection;
    }
    const Member& member = *find_member(world, id);
    const std::string& kind = command["kind"].text();
    if (kind != "secret_doors") {
        const int bit = 1 << (&member - world.state().party.data());
        Searched& searched = world.state().searched[world.state().at];
        int& searchers = kind == "room_traps" ? searched.room_traps : searched.construction;
        if ((searchers & bit) != 0) {
            return Rejection{"exploration.search.already_tried",
                             fmt::format("{} has searched here already.", member.name),
                             {{"character", id}}};
        }
        searchers |= bit;
    }
    Finds finds = kind == "secret_doors" ? find_secret_doors(world)
                  : kind == "room_traps" ? find_traps(world)
                                         : Finds{};
    const bool has_found = !finds.names.empty();
    world.emit(has_found ? "exploration.search.found" : "exploration.search.nothing",
               {{"character_id", id}, {"kind", kind}, {"found", std::move(finds.names)}},
               fmt::format("{} finds {}.", member.name, has_found ? listed(finds.phrases, "and") : "nothing"));
    world.pass_time(search_time);
    return {};
}

} // namespace

Extension search_extension() {
    const Field character = Field::text("character_id");
    const Field kind = Field::choice("kind", {"secret_doors", "room_traps", "construction"});
    const std::vector<Field> fields{character, kind, {"found", Field::Type::texts}};
    return {
        "search",
        {{"search",
          "Searches the party's square and those beside it.",
          search,
          {character.optional(), kind.optional("secret_doors")}}},
        {{"exploration.search.found", "A search has found something.", fields, Visibility::player, "search_completed"},
         {"exploration.search.nothing", "A search has found nothing.", fields, Visibility::player,
          "search_completed"}}};
}

} // namespace lintel::run
