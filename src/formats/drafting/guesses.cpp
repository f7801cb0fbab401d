#include "formats/drafting/guesses.hpp"

#include "base/words.hpp"
#include "document/text.hpp"
#include "formats/editor/glossary.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::formats::drafting {
namespace {

constexpr std::string_view words_of_logic =
    "key lock locked need require required unlock open opened close closed drop contain content carry carries loot "
    "give "
    "item target trigger condition switch door gate flag event action script link destination hidden reveal active "
    "enabled once count timer delay";
constexpr std::string_view words_of_looks =
    "sprite texture image frame anim animation sound sfx music tint scale speed "
    "z depth skin style text message dialog dialogue comment note facing";

std::string named(const Hint& hint) {
    return fmt::format("its name has {}", document::quoted(hint.word));
}

/// The first field that may bear on what is open to the player, or nothing.
std::string field_of_logic(const Kind& kind) {
    const auto found = std::ranges::find_if(
        kind.fields, [](const auto& field) { return field.second.refers || has_word(field.first, words_of_logic); });
    return found != kind.fields.end() ? found->first : "";
}

Guess unless_it_has_logic(const Kind& kind, Guess guess) {
    const std::string field = field_of_logic(kind);
    return field.empty() ? std::move(guess)
                         : Guess::open(fmt::format(R"(its field {} may bear on a lock; if not, "ignore")",
                                                   document::quoted(field)));
}

Guess ground_for(const Hint& hint) {
    switch (hint.role) {
    case Role::collision:
    case Role::wall:
        return {"rock", named(hint)};
    case Role::floor:
        return {"floor", named(hint)};
    case Role::water:
        return {"water", named(hint) + "; the player must swim to cross it"};
    case Role::magma:
        return {"magma", named(hint)};
    case Role::ice:
        return {"ice", named(hint) + "; the player slides on it"};
    case Role::pit:
        return {Table{{"piece", "ground"}, {"name", hint.word}}, named(hint) + "; nothing crosses it"};
    case Role::spikes:
        return {"spikes", named(hint) + "; they hurt, and do not block"};
    default:
        return {};
    }
}

Guess start_for(const Kind& kind, const Census& census) {
    const auto is_rival = [&](const Kind& other) {
        return &other != &kind && other.hint.role == Role::start &&
               std::ranges::any_of(other.maps, [&](const std::string& map) { return kind.maps.contains(map); });
    };
    if (kind.most_in_a_map > 1 || std::ranges::any_of(census.kinds, is_rival)) {
        return Guess::open(R"(a map has several such starts: make one "start", and "ignore" the others)");
    }
    return {"start", named(kind.hint)};
}

Guess guess_kind(const Kind& kind, const Census& census) {
    const Hint& hint = kind.hint;
    if (const Guess ground = ground_for(hint); !ground.meaning.is_null()) {
        return kind.own && kind.variant.empty() ? Guess{} : ground;
    }
    switch (hint.role) {
    case Role::start:
        return start_for(kind, census);
    case Role::goal:
        return {"goal", named(hint) + "; reaching it wins"};
    case Role::creature:
        return unless_it_has_logic(kind, {"ignore", named(hint) + "; the player is taken to get past it"});
    case Role::scenery:
        return unless_it_has_logic(kind, {kind.section == Section::tiles ? "decoration" : "ignore", named(hint)});
    case Role::pickup:
    case Role::chest:
        return kind.own && kind.variant.empty()
                   ? Guess{}
                   : unless_it_has_logic(kind, {"ignore", named(hint) + ", and no lock names it"});
    case Role::crate:
        return {"crate", named(hint) + "; it is pushed, and never pulled"};
    case Role::boss:
        return Guess::open(R"("goal" if beating it wins, { piece = "monster", kind = "boss" } if it opens something, )"
                           R"(or "ignore")");
    case Role::stairs:
    case Role::teleporter:
        if (kind.own) {
            return {};
        }
        return Guess::open(R"("goal" if it leads to the next map, else "stairs_down", "stairs_up" or "teleporter")");
    default:
        break;
    }
    if (kind.own && kind.variant.empty()) {
        return {};
    }
    if (kind.section == Section::layers) {
        return Guess::open(
            fmt::format(R"(for its {} with no name: a piece, "rock" or "decoration")", counted(kind.count, "object")));
    }
    return Guess::open(fmt::format("{} drawn: {}", kind.count,
                                   kind.section == Section::tiles ? R"("floor", "rock", "decoration" or a piece)"
                                                                  : R"(a piece, "rock" or "ignore")"));
}

/// "forest:0-8,12" for each tileset.
std::string tiles_in(const PlainTiles& plain) {
    std::map<std::string, std::set<int>> tilesets;
    for (const auto& [name, use] : plain.tiles) {
        const std::size_t colon = name.rfind(':');
        const Selector one = Selector::parse(name);
        tilesets[name.substr(0, colon)].insert(one.ranges.empty() ? 0 : static_cast<int>(one.ranges.front().first));
    }
    constexpr std::size_t longest = 70;
    std::string text;
    for (const auto& [tileset, numbers] : tilesets) {
        text += fmt::format("{}{}:", text.empty() ? "" : " ", tileset);
        for (const int number : numbers) {
            const bool follows = numbers.contains(number - 1);
            if (text.size() > longest) {
                return text + "...";
            }
            if (!follows || !numbers.contains(number + 1)) {
                text += fmt::format("{}{}", follows ? "-" : text.ends_with(':') ? "" : ",", number);
            }
        }
    }
    return text;
}

/// What says where the walls are, in all the projects.
struct Walls {
    bool by_tiles = false; ///< their collision shapes or properties
    bool by_layer = false; ///< one that is named for collisions, or objects of rock
    bool by_name = false;  ///< a layer or a type such as "Walls"
};

Walls walls_of(const Census& census) {
    Walls walls;
    for (const PlainTiles& plain : census.layers) {
        const Role role = hint_of(plain.layer).role;
        walls.by_tiles = walls.by_tiles || plain.colliding > 0;
        walls.by_layer = walls.by_layer || role == Role::collision;
        walls.by_name = walls.by_name || role == Role::wall;
    }
    for (const Kind& kind : census.kinds) {
        const bool is_rock =
            kind.hint.role == Role::wall || kind.hint.role == Role::collision || kind.own.value_or(Sense{}).is_rock();
        bool& by = kind.section == Section::tiles ? walls.by_name : walls.by_layer;
        by = by || is_rock;
    }
    return walls;
}

Guess guess_layer(const PlainTiles& plain, Walls walls) {
    Hint hint = hint_of(plain.layer);
    hint = hint.role == Role::start || hint.role == Role::goal ? Hint{} : hint; // as in "Below Player"
    const std::string collisions = fmt::format("{} of its {} collide", plain.colliding, counted(plain.count, "tile"));
    Guess open = Guess::open(fmt::format(R"("floor", "rock" or "decoration"; its tiles are {})", tiles_in(plain)));
    if (hint.role == Role::collision) {
        return {"rock", named(hint)};
    }
    if (is_mechanism(hint.role)) {
        return Guess::open(fmt::format("{}, so it may be a piece; its tiles are {}", named(hint), tiles_in(plain)));
    }
    if (hint.role == Role::creature) {
        return {"ignore", named(hint) + ", so it is not about the player"};
    }
    if (has_word(plain.layer, "above over overhead overlay top roof ceiling canopy foreground")) {
        return hint.role == Role::wall && !walls.by_layer && !walls.by_tiles
                   ? open
                   : Guess{hint.role == Role::wall ? "decoration" : "ignore",
                           "its name says that it is drawn over the player"};
    }
    if (plain.is_lowest && (hint.role == Role::floor || hint.role == Role::unknown) && !plain.is_hidden) {
        if (!walls.by_tiles && !walls.by_layer && !walls.by_name) {
            return Guess::open(fmt::format("nothing says where the walls are: give its tiles, {}, lines under [tiles]",
                                           tiles_in(plain)));
        }
        return {"floor", plain.colliding > 0 ? "it is the lowest layer, and " + collisions : "it is the lowest layer"};
    }
    if (plain.colliding > 0) {
        return {"decoration", collisions + ", and only those count"};
    }
    Guess ground = ground_for(hint);
    if (walls.by_layer && !plain.is_hidden && hint.role != Role::floor) {
        return {"decoration", "the collisions are drawn apart from it"};
    }
    if (!ground.meaning.is_null()) {
        return ground;
    }
    if (hint.role == Role::scenery || (walls.by_tiles && !plain.is_hidden)) {
        return {"decoration", hint.role == Role::scenery ? named(hint) : "other tiles collide, and none of these does"};
    }
    return open;
}

bool may_bear_on_lock(const Kind& kind, const std::string& field, const FieldUse& use) {
    return use.refers || has_word(field, words_of_logic) ||
           (is_mechanism(kind.hint.role) && !has_word(field, words_of_looks));
}

/// So that the user's answer is all that it takes. A field that might matter is left for the check to ask about.
void guess_fields_of_unknown(const Kind& kind, const compile::Catalog& catalog, Guesses& guesses) {
    for (const auto& [name, use] : kind.fields) {
        const auto has_it = [&, plain = styleless(name)](const compile::Piece& piece) {
            return std::ranges::count(editor::field_names_of({.kind = Sense::Kind::thing, .piece = &piece}), plain,
                                      styleless) > 0;
        };
        if (!may_bear_on_lock(kind, name, use) && !editor::collides(name, true).has_value() &&
            std::ranges::none_of(catalog.pieces(), has_it)) {
            guesses.fields.try_emplace(kind.name.empty() ? name : kind.name + "." + name,
                                       Guess{"props", "it is your game's own data"});
        }
    }
}

void guess_fields(const Kind& kind, const Guess& meaning, const compile::Catalog& catalog, Guesses& guesses) {
    if (meaning.is_open()) {
        guess_fields_of_unknown(kind, catalog, guesses);
        return;
    }
    const Sense sense = meaning.meaning.is_null()    ? kind.own.value_or(Sense{})
                        : meaning.piece() == "relay" ? Sense{.kind = Sense::Kind::relay}
                                                     : sense_of_name(meaning.piece(), catalog).value_or(Sense{});
    if (sense.kind == Sense::Kind::nothing || sense.is_rock() || sense.is_wall()) {
        return;
    }
    const std::vector<std::string_view> own = editor::field_names_of(sense);
    for (const auto& [name, use] : kind.fields) {
        const bool is_own = std::ranges::count(own, styleless(name), styleless) > 0 || name.ends_with("_by_id");
        const bool is_settled = guesses.fields.contains(kind.name.empty() ? name : kind.name + "." + name);
        if (is_settled || (is_own && (name != "id" || !use.repeats))) {
            continue;
        }
        if (editor::collides(name, true).has_value()) {
            if (!sense.is_floor()) {
                guesses.add_field(kind, name, {"ignore", "the piece has its own rules for what it blocks"});
            }
        } else if (is_own) {
            guesses.add_field(kind, name, {"props", "its values repeat, and an id of Lintel's must not"});
        } else if (may_bear_on_lock(kind, name, use)) {
            guesses.add_field(kind, name,
                              Guess::open(R"(it may bear on a lock: a field such as "needs" or "opens", or "props")"));
        } else {
            guesses.add_field(kind, name, {"props", "it is your game's own data"});
        }
    }
}

/// A line for a field of every kind makes one such as "Door.colour" needless, if they agree.
void settle_general_fields(const Census& census, Guesses& guesses) {
    if (census.numbers_repeat) {
        guesses.fields.try_emplace("id", Guess{"props", "its values repeat, and an id of Lintel's must not"});
    }
    std::erase_if(guesses.fields, [general = guesses.fields](const auto& line) {
        const std::size_t dot = line.first.rfind('.');
        const auto same = dot == std::string::npos ? general.end() : general.find(line.first.substr(dot + 1));
        return same != general.end() && same->second.meaning == line.second.meaning && !line.second.is_open();
    });
}

} // namespace

void Guesses::add_field(const Kind& kind, const std::string& field, Guess guess) {
    const auto [found, is_new] = fields.try_emplace(kind.name.empty() ? field : kind.name + "." + field, guess);
    if (!is_new && found->second.meaning != guess.meaning) {
        found->second = Guess::open(fmt::format("it looks like both {} and {}", document::quoted(found->second.piece()),
                                                document::quoted(guess.piece())));
    }
}

Guesses guess(const Census& census, const compile::Catalog& catalog) {
    Guesses guesses;
    for (const Kind& kind : census.kinds) {
        Guess& each = guesses.kinds.emplace_back(guess_kind(kind, census));
        // A game's "Trigger" or "Block" need not be what Lintel calls so.
        if (each.meaning.is_null() && kind.own && !kind.is_ours &&
            (kind.is_label || (kind.hint.role == Role::unknown && kind.own->piece != nullptr))) {
            each = {kind.own->is_rock() || kind.own->is_wall() ? "rock" : kind.name, "its name is one of Lintel's"};
        }
    }
    guess_locks(census, guesses);
    for (std::size_t index = 0; index < census.kinds.size(); ++index) {
        guess_fields(census.kinds[index], guesses.kinds[index], catalog, guesses);
    }
    settle_general_fields(census, guesses);
    const Walls walls = walls_of(census);
    bool is_over_walls = false;
    for (const PlainTiles& plain : census.layers) {
        Guess& layer = guesses.layers.emplace_back(guess_layer(plain, walls));
        if (layer.piece() == "floor" && is_over_walls) { // it would open them
            layer = has_word(plain.layer, "bridge")
                        ? Guess::open(R"("floor" if it opens the way over what is under it, else "decoration")")
                        : Guess{"decoration", "it lies over a layer that blocks"};
        }
        is_over_walls = is_over_walls || plain.colliding > 0 ||
                        (layer.piece() != "floor" && layer.piece() != "decoration" && layer.piece() != "ignore");
        for (const std::string& field : plain.fields) {
            if (layer.piece() != "ignore" && layer.piece() != "rock") {
                guesses.fields.try_emplace(
                    field,
                    has_word(field, words_of_looks)
                        ? Guess{"ignore", "it is about how a tile looks"}
                        : Guess::open(fmt::format(R"(if tiles with it block, write "{}=*" = "rock" under [tiles]; )"
                                                  R"(then "ignore")",
                                                  field)));
            }
        }
    }
    return guesses;
}

} // namespace lintel::formats::drafting
