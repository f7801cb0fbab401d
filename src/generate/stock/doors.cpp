#include "generate/stock/annex.hpp"
#include "generate/stock/gateways.hpp"
#include "generate/stock/steps.hpp"
#include "rules/timed_walk.hpp"

#include <algorithm>

namespace lintel::generate {
namespace {

/// The stops of a stroll where a lever could stand: against a room's wall, and out of the way.
std::vector<int> lever_stops(const Site& site, const Stroll& stroll, int least_steps) {
    std::vector<int> stops;
    for (int index = 0; index < std::ssize(stroll.stops); ++index) {
        const Square square = stroll.stops[index].square;
        if (stroll.stops[index].steps >= least_steps && site.is_free(square) && !site.has(square, Site::on_race) &&
            site.chamber_at(square) != nullptr && site.is_against_wall(square)) {
            stops.push_back(index);
        }
    }
    return stops;
}

/// Hangs the door that `work` gives for a gateway, having placed its levers. If no gateway of the floor will do, the
/// door guards a new vault.
template <typename Work>
void guard_a_gateway(Stocking& stocking, Work work) {
    constexpr std::size_t most_tries = 8;
    Site& site = stocking.site;
    std::vector<Gateway> gateways = find_gateways(site);
    stocking.random.shuffle(gateways);
    gateways.resize(std::min(gateways.size(), most_tries));
    for (const Gateway gateway : gateways) {
        if (std::optional<model::Thing> door = work(gateway)) {
            site.hang(std::move(*door), gateway.doorway);
            return;
        }
    }
    if (!stocking.may_dig()) {
        return;
    }
    Prospector prospector(site);
    for (std::size_t tries = 0; tries < most_tries; ++tries) {
        const auto start = prospector.somewhere(stocking.random);
        const auto vault = start ? prospector.find(*start, vault_sizes) : std::nullopt;
        if (!vault) {
            return;
        }
        if (std::optional<model::Thing> door = work({vault->doorway(), vault->host})) {
            dig_vault(site, *vault, std::move(*door), stocking.furnisher.treasure(stocking.random));
            return;
        }
    }
}

/// The rule's time for the walk, and a little slack. Every door on the way is paid for, as if it swung shut.
std::int64_t seconds_for(const Site& site, const std::vector<Square>& walk, const model::Settings& settings,
                         Random& random) {
    const std::int64_t doors =
        std::ranges::count_if(walk, [&](Square square) { return site.plan().is_doorway(square); });
    const std::int64_t walking = std::ssize(walk) * settings.square_mm * std::int64_t{1000} / settings.walk_mm_per_s;
    return (walking + rules::turning_time + rules::door_time * (doors + 1) + random.between(1000, 2000) + 999) / 1000;
}

model::Thing lever_called(const std::string& id) {
    return {.piece = "lever", .fields = {{"id", id}}};
}

/// Each in a room of its own, so that the door sends the party somewhere.
std::vector<Square> spread_out(const Site& site, const Stroll& stroll, const std::vector<int>& stops,
                               std::size_t wanted) {
    std::vector<Square> chosen;
    for (const int stop : stops) {
        const Square square = stroll.stops[stop].square;
        const auto shares_room = [&](Square other) { return site.chamber_at(square) == site.chamber_at(other); };
        if (chosen.size() < wanted && std::ranges::none_of(chosen, shares_room)) {
            chosen.push_back(square);
        }
    }
    return chosen;
}

} // namespace

void stock_timed_door(Stocking& stocking) {
    if (!stocking.roll(stocking.settings().timed_door)) {
        return;
    }
    Site& site = stocking.site;
    guard_a_gateway(stocking, [&](Gateway gateway) -> std::optional<model::Thing> {
        const Stroll stroll(site, gateway, 18);
        const std::vector<int> stops = lever_stops(site, stroll, 4);
        if (stops.empty()) {
            return std::nullopt;
        }
        const int stop = stocking.random.pick(std::span(stops).subspan(stops.size() / 2)); // the farther half
        const std::vector<Square> walk = stroll.walk_from(stop);
        const std::int64_t seconds = seconds_for(site, walk, stocking.plan.dungeon.settings, stocking.random);
        if (seconds > 600) {
            return std::nullopt;
        }
        const std::string id = stocking.ids.next("timer");
        site.place(lever_called(id), walk.front());
        site.keep_clear_for_race(walk);
        return model::Thing{.piece = "door", .fields = {{"opened_by", id}, {"closes_after", seconds}}};
    });
}

void stock_needs_all_door(Stocking& stocking) {
    if (!stocking.roll(stocking.settings().needs_all_door)) {
        return;
    }
    Site& site = stocking.site;
    guard_a_gateway(stocking, [&](Gateway gateway) -> std::optional<model::Thing> {
        const Stroll stroll(site, gateway, 32);
        std::vector<int> stops = lever_stops(site, stroll, 3);
        stocking.random.shuffle(stops);
        const std::vector<Square> squares = spread_out(site, stroll, stops, stocking.random.between(2, 4));
        if (squares.size() < 2) {
            return std::nullopt;
        }
        List parts;
        for (const Square square : squares) {
            parts.emplace_back(stocking.ids.next("seal"));
            site.place(lever_called(parts.back().text()), square);
        }
        return model::Thing{.piece = "door", .fields = {{"needs_all", std::move(parts)}}};
    });
}

} // namespace lintel::generate
