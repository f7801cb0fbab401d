#pragma once

#include "base/random.hpp"
#include "compile/piece.hpp"
#include "generate/request.hpp"

#include <map>
#include <set>
#include <string>
#include <string_view>

namespace lintel::generate {

inline constexpr std::string_view boss_key_id = "boss_key";

/// Hands out ids that nothing in the request has. Each stem counts by itself, so one step never renames another's.
class Ids {
public:
    explicit Ids(const Request& request);

    /// "a" to "z", which a sheet draws without a legend, and then "a2".
    std::string key();
    /// "lever_1", "lever_2".
    std::string next(std::string_view stem);
    /// "water", and after that as `next`.
    std::string fresh(std::string_view stem);
    /// Hands out none of the ids that a dungeon has.
    void avoid(const model::Dungeon& dungeon);

private:
    void avoid(const Value& value);

    std::set<std::string, std::less<>> taken_;
    std::map<std::string, int, std::less<>> counts_;
    int keys_ = 0;
};

/// Gives an id to each thing that has state and no id yet, so that a game can keep track of it.
void name_things(model::Dungeon& dungeon, const compile::Catalog& catalog, Ids& ids);

/// Something to speak at a door, such as "Velmoth".
std::string magic_word(Random& random);

/// "Rusty Moth", from the seed and the first layout. A seed that is no name stands for an adjective.
std::string dungeon_name(const Request& request, const cards::LayoutCard& layout);

} // namespace lintel::generate
