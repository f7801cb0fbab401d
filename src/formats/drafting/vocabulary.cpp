#include "formats/drafting/vocabulary.hpp"

#include "base/words.hpp"
#include "document/text.hpp"

#include <algorithm>
#include <array>

namespace lintel::formats::drafting {
namespace {

/// In the order of `Role`, which is the order of trust: "enemy_spawn" is a creature, and "wall_torch" is scenery.
constexpr auto words_of_roles = std::to_array<std::pair<Role, std::string_view>>({
    {Role::door, "door gate portcullis lock locked barrier hatch secret cracked breakable"},
    {Role::key, "key keycard"},
    {Role::lever, "lever button switch crank"},
    {Role::plate, "plate"},
    {Role::relay, "relay repeater delay"},
    {Role::chest, "chest coffer"},
    {Role::stairs, "stair staircase ladder"},
    {Role::teleporter, "teleport teleporter portal warp"},
    {Role::crate, "crate boulder pushable"},
    {Role::boss, "boss"},
    {Role::creature,
     "enemy enemies monster mob npc creature goblin zombie slime skeleton bat rat imp orc lizard spider "
     "snake ghost guard villager"},
    {Role::collision, "collision collide collider collidable solid obstacle blocking blocked blocker impassable"},
    {Role::scenery,
     "torch lamp light lighting lantern candle decor deco decoration detail ornament shadow fog particle "
     "camera music sound audio ambient ambience sign flower"},
    {Role::pickup, "coin gold gem potion health heart ammo food item pickup loot treasure"},
    {Role::spikes, "spike"},
    {Role::goal, "goal exit finish end win victory"},
    {Role::water, "water sea ocean river lake"},
    {Role::magma, "lava magma"},
    {Role::ice, "ice"},
    {Role::pit, "pit hole chasm abyss"},
    {Role::start, "start starting player hero spawn spawnpoint entrance"},
    {Role::wall, "wall rock cliff fence tree"},
    {Role::floor, "floor ground background base below grass dirt sand path road bridge"},
});

bool is_among(std::string_view word, std::string_view words) {
    return std::ranges::any_of(document::split(words, ' '), [&](std::string_view each) {
        const std::string_view ending = word.substr(std::min(each.size(), word.size()));
        return word.starts_with(each) && (ending.empty() || ending == "s" || ending == "es");
    });
}

} // namespace

std::vector<std::string> words_in(std::string_view name) {
    enum class Sort { gap, capital, small, digit };
    std::vector<std::string> words;
    Sort before = Sort::gap;
    for (const char each : name) {
        const Sort sort = each >= 'A' && each <= 'Z'                                               ? Sort::capital
                          : each >= '0' && each <= '9'                                             ? Sort::digit
                          : (each >= 'a' && each <= 'z') || static_cast<unsigned char>(each) > 127 ? Sort::small
                                                                                                   : Sort::gap;
        if (sort != Sort::gap && sort != before && (before != Sort::capital || sort != Sort::small)) {
            words.emplace_back();
        }
        if (sort != Sort::gap) {
            words.back() += lower_case({&each, 1});
        }
        before = sort;
    }
    return words;
}

bool has_word(std::string_view name, std::string_view words) {
    return std::ranges::any_of(words_in(name), [&](const std::string& word) { return is_among(word, words); });
}

Hint hint_of(std::string_view name) {
    Hint hint;
    for (const std::string& word : words_in(name)) {
        const auto* const found =
            std::ranges::find_if(words_of_roles, [&](const auto& each) { return is_among(word, each.second); });
        // Of two mechanisms the last is the thing itself, as in "door_switch", unless it only says "locked".
        if (found != words_of_roles.end() &&
            (hint.role == Role::unknown || found->first < hint.role || is_mechanism(found->first)) &&
            !(word == "locked" && is_mechanism(hint.role))) {
            hint = {found->first, word};
        }
    }
    return hint;
}

} // namespace lintel::formats::drafting
