#pragma once

#include <string>
#include <string_view>
#include <vector>

/// What the names in people's projects usually mean. Only a draft uses this: a check takes no name on trust.
namespace lintel::formats::drafting {

enum class Role {
    unknown,
    door,
    key,
    lever,
    plate,
    relay,
    chest,
    stairs,
    teleporter,
    crate,
    boss,
    creature,
    collision,
    scenery,
    pickup,
    spikes,
    goal,
    water,
    magma,
    ice,
    pit,
    start,
    wall,
    floor
};

struct Hint {
    Role role = Role::unknown;
    std::string word; ///< that gave it away
};

/// In lower case: "SecretWall_2" has "secret", "wall" and "2".
std::vector<std::string> words_in(std::string_view name);

/// Whether one of the name's words, or its singular, is among these, which have spaces between them.
bool has_word(std::string_view name, std::string_view words);

Hint hint_of(std::string_view name);

/// It can change what is open to the player.
constexpr bool is_mechanism(Role role) {
    return role >= Role::door && role <= Role::crate;
}

} // namespace lintel::formats::drafting
