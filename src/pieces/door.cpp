#include "pieces/door.hpp"

#include "base/words.hpp"
#include "pieces/pieces.hpp"
#include "pieces/timed_door.hpp"
#include "rules/wording.hpp"

#include <algorithm>
#include <set>

namespace lintel::pieces {
namespace {

/// A door has at most one of these fields, which are in the order of `lock_fields`.
enum class Lock { needs, needs_any, needs_all, spends, opened_by, opens_from, shut_by, open_while, costs, none };

constexpr std::array<std::string_view, 9> lock_fields{"needs",      "needs_any", "needs_all",  "spends", "opened_by",
                                                      "opens_from", "shut_by",   "open_while", "costs"};

Lock lock_named(std::string_view field) {
    return static_cast<Lock>(std::ranges::find(lock_fields, field) - lock_fields.begin());
}

/// The first of a door's lock fields, or null.
const Entry* lock_entry(const Thing& door) {
    const Entry* found = std::find_if(door.fields.begin(), door.fields.end(),
                                      [](const Entry& entry) { return lock_named(entry.key) != Lock::none; });
    return found != door.fields.end() ? found : nullptr;
}

/// In the order written, each once.
std::vector<std::string_view> parts_in(const Value& value) {
    std::vector<std::string_view> parts;
    std::set<std::string_view> seen;
    for (const Value& id : compile::as_list(value)) {
        if (!value.is_list() || seen.insert(id.text()).second) {
            parts.emplace_back(id.text());
        }
    }
    return parts;
}

/// The text that opens a door which needs this part, if the part is a word.
std::string_view password_of(std::string_view id, const Overview& overview) {
    const compile::Part* part = overview.part(id);
    return part != nullptr && part->is(Trait::password) ? part->thing->fields["text"].text() : std::string_view();
}

/// One of the two ways through the door, if it has just two.
std::optional<Direction> passage_of(const compile::Pass& pass) {
    const std::optional<Direction> side = pass.placed().side;
    if (!side) {
        return pass.plan().frame_of(pass.at().square);
    }
    return pass.plan().is_open(step(pass.at().square, *side)) ? side : std::nullopt;
}

void check_one_lock(const Thing& door, Inspection& inspection) {
    const Entry* first = lock_entry(door);
    for (const Entry& entry : door.fields) {
        if (&entry != first && lock_named(entry.key) != Lock::none) {
            inspection.invalid(door, entry.key,
                               fmt::format("A door cannot have both \"{}\" and \"{}\".", first->key, entry.key),
                               "Keep one of them, or put two doors in a row.");
        }
    }
}

void check_mechanism_part(const Thing& door, Inspection& inspection) {
    if (inspection.is_sound(door, "opened_by")) {
        const std::string& id = door.fields["opened_by"].text();
        const compile::Part* part = inspection.overview().part(id);
        const bool is_other = part != nullptr && part->piece != nullptr && !part->is(Trait::lever);
        if (is_other || compile::is_flag(id)) {
            inspection.invalid(
                door, "opened_by",
                fmt::format("\"opened_by\" must name a lever, not {}.", inspection.overview().label_of(id)),
                fmt::format("For a door that opens by itself, write needs_all = [\"{}\"].", id));
        }
    }
    if (inspection.is_sound(door, "shut_by") && compile::is_flag(door.fields["shut_by"].text())) {
        inspection.invalid(door, "shut_by", "\"shut_by\" cannot name a story flag: no proof could tell when it is set.",
                           "Name a key, lever, word, tool or monster.");
    }
}

void check_frame(const Thing& door, Inspection& inspection) {
    const std::optional<Direction> passage = passage_of(inspection);
    const std::optional<Direction> from = direction_named(door.fields["opens_from"].text());
    if (!passage) {
        inspection.error("door.no_frame",
                         fmt::format("This door is {}, so it needs open squares on two opposite sides and rock on the "
                                     "other two.",
                                     door.fields.contains("opens_from") ? "one-sided" : "timed"),
                         "Move it into a corridor, or a gap in a wall, that is one square wide.");
    } else if (from && *from != *passage && *from != opposite(*passage)) {
        inspection.error(
            "door.no_frame",
            fmt::format("This door opens from the {}, but the way through it runs from {} to {}.", name_of(*from),
                        name_of(*passage), name_of(opposite(*passage))),
            fmt::format("Set opens_from to \"{}\" or \"{}\".", name_of(*passage), name_of(opposite(*passage))));
    }
}

void check_door(const Thing& door, Inspection& inspection) {
    if (door.fields.empty()) {
        return;
    }
    check_lock(door, inspection);
    const bool is_timed = door.fields.contains("closes_after");
    if (is_timed || door.fields.contains("opens_from")) {
        check_frame(door, inspection);
    }
    if (is_timed) {
        check_timer(door, inspection);
    }
}

std::string labels_of(std::span<const rules::VariableId> parts, Lowering& lowering, std::string_view conjunction) {
    std::vector<std::string> labels;
    for (const rules::VariableId part : parts) {
        labels.push_back(lowering.rules().variables[part].label);
    }
    return listed(labels, conjunction);
}

void lower_needs_any(const Value& named, Lowering& lowering, rules::Gate& gate) {
    std::vector<rules::VariableId> parts;
    for (const std::string_view id : parts_in(named)) {
        const rules::VariableId part = parts.emplace_back(lowering.part(id));
        const std::string_view password = password_of(id, lowering.overview());
        const std::string& label = lowering.rules().variables[part].label;
        const compile::Part* opener = lowering.overview().part(id);
        const bool is_held = opener != nullptr && opener->is(Trait::held);
        gate.latches.push_back(
            {.needs = rules::Condition::is_set(part),
             .text = password.empty()
                         ? (is_held ? "Open the door with " : "Open the door that waited for ") + label + "."
                         : fmt::format("Speak \"{}\" to open the door.", password),
             .password = std::string(password)});
    }
    gate.label = "the door that needs " + labels_of(parts, lowering, "or");
    gate.parts = rules::Condition::any_set(parts);
    gate.is_lock = true;
}

void lower_needs_all(const Value& named, Lowering& lowering, rules::Gate& gate) {
    for (const std::string_view id : parts_in(named)) {
        gate.parts &= rules::Condition::is_set(gate.lamps.emplace_back(lowering.part(id)));
    }
    gate.label = "the door that needs " + labels_of(gate.lamps, lowering, "and");
    gate.stands_open = gate.parts;
    gate.has_mechanism = true;
    gate.is_lock = true;
}

void lower_spends(const std::string& kind, Lowering& lowering, rules::Gate& gate) {
    const rules::VariableId keys = lowering.keys(kind);
    const std::string key = lowering.rules().variables[keys].label;
    gate.label = "the door that takes " + key;
    gate.unlocked = lowering.own_variable("unlocked", gate.label);
    gate.latches.push_back({.needs = rules::Condition::is_set(keys),
                            .changes = {rules::Change::add(keys, -1), rules::Change::set(gate.unlocked)},
                            .text = "Spend " + key + " on the door."});
    gate.is_lock = true;
}

void lower_opened_by(const Thing& door, Lowering& lowering, rules::Gate& gate) {
    const std::string& id = door.fields["opened_by"].text();
    gate.label = "the door of " + lowering.overview().label_of(id);
    gate.parts = gate.stands_open = rules::Condition::is_set(lowering.part(id));
    gate.has_mechanism = true;
    if (door.fields.contains("closes_after")) {
        lower_timer(door, lowering, gate);
    }
}

void lower_opens_from(const std::string& side, Lowering& lowering, rules::Gate& gate) {
    gate.label = "the door that opens from the " + side;
    gate.unlocked = lowering.own_variable("unlocked", gate.label);
    gate.latches.push_back({.from = direction_named(side),
                            .changes = {rules::Change::set(gate.unlocked)},
                            .text = "Unbar the door from the " + side + "."});
}

void lower_costs(const Thing& door, Lowering& lowering, rules::Gate& gate) {
    const std::string& name = door.fields["name"].text();
    const std::string& verb = door.fields["verb"].text();
    const std::string price = lowering.words_for_cost(door.fields["costs"]);
    gate.label = "the " + (name.empty() ? "door" : name) + price;
    gate.unlocked = lowering.own_variable("unlocked", gate.label);
    rules::Toll toll = lowering.cost(door.fields["costs"]);
    toll.changes.push_back(rules::Change::set(gate.unlocked));
    gate.latches.push_back({.needs = std::move(toll.needs),
                            .changes = std::move(toll.changes),
                            .text = fmt::format("{} {}.", verb.empty() ? "Open" : capitalized(verb), gate.label)});
    gate.is_lock = true;
}

/// Puts the door's own `name` and `verb` in place of "door" and "Open".
void use_own_words(const Thing& door, rules::Gate& gate) {
    const std::string& name = door.fields["name"].text();
    const std::string& verb = door.fields["verb"].text();
    const auto replace = [](std::string& text, std::string_view word, const std::string& with) {
        if (const std::size_t at = text.find(word); at != std::string::npos) {
            text.replace(at, word.size(), with);
        }
    };
    const bool is_worded = door.fields.contains("costs");
    for (rules::Latch& latch : gate.latches) {
        latch.label = capitalized(verb);
        if (!verb.empty() && !is_worded && latch.text.starts_with("Open ")) {
            replace(latch.text, "Open", latch.label);
        }
        if (!name.empty() && !is_worded) {
            replace(latch.text, "the door", "the " + name);
        }
    }
    if (!name.empty() && !is_worded) {
        replace(gate.label, "the door", "the " + name);
    }
}

} // namespace

void check_lock(const Thing& door, Inspection& inspection) {
    check_one_lock(door, inspection);
    check_mechanism_part(door, inspection);
}

rules::Gate gate_of(const Thing& door, Lowering& lowering) {
    rules::Gate gate{.at = lowering.at(),
                     .side = lowering.placed().side,
                     .secret = door.fields["secret"].boolean(),
                     .swings_shut = door.fields["swings_shut"].boolean(),
                     .origin = lowering.origin()};
    const Entry* lock = lock_entry(door);
    switch (lock != nullptr ? lock_named(lock->key) : Lock::none) {
    case Lock::needs:
    case Lock::needs_any:
        lower_needs_any(lock->value, lowering, gate);
        break;
    case Lock::needs_all:
        lower_needs_all(lock->value, lowering, gate);
        break;
    case Lock::spends:
        lower_spends(lock->value.text(), lowering, gate);
        break;
    case Lock::opened_by:
        lower_opened_by(door, lowering, gate);
        break;
    case Lock::opens_from:
        lower_opens_from(lock->value.text(), lowering, gate);
        break;
    case Lock::shut_by:
        gate.label = "the door that is shut by " + lowering.overview().label_of(lock->value.text());
        gate.stands_open = rules::Condition::is_unset(lowering.part(lock->value.text()));
        gate.has_mechanism = gate.is_shut_by_state = true;
        break;
    case Lock::open_while:
        gate.stands_open = lowering.condition(lock->value);
        gate.label = "the door that is open while " + rules::words_for(lowering.rules().variables, gate.stands_open);
        gate.has_mechanism = gate.is_shut_by_state = true;
        break;
    case Lock::costs:
        lower_costs(door, lowering, gate);
        break;
    case Lock::none:
        gate.label = gate.secret ? "the secret door" : "the door";
        gate.latches.emplace_back();
        break;
    }
    use_own_words(door, gate);
    return gate;
}

namespace {

void lower_door(const Thing& door, Lowering& lowering) {
    lowering.rules().add_gate(gate_of(door, lowering));
}

scene::Look small_key_door_look(const std::string& kind, Staging& staging) {
    const std::string places = staging.small_keys(kind);
    return {.symbol = "door_small",
            .glyph = '=',
            .legend = "Small-key door",
            .note = fmt::format("Takes one {} key{}, and keeps it.", in_words(kind),
                                places.empty() ? "" : " (" + places + ")"),
            .badges = {staging.small_key_badge(kind)},
            .name = "locked door",
            .bypass = staging.ruleset().say("pick_lock", "", {{"skipped", "spending a key"}})};
}

scene::Look lock_look(const Thing& door, const Entry& lock, Staging& staging) {
    const Lock kind = lock_named(lock.key);
    const std::string& text = lock.value.text();
    if (kind == Lock::spends) {
        return small_key_door_look(text, staging);
    }
    if (kind == Lock::open_while) {
        const Staging::Statement open = staging.statement_of(lock.value);
        return {.symbol = "door_state",
                .glyph = 'G',
                .legend = "Gate",
                .stands_open = open.holds_at_first,
                .condition = "open while " + open.words};
    }
    if (kind == Lock::costs) {
        const std::string& verb = door.fields["verb"].text();
        return {.symbol = "door_toll",
                .glyph = 'P',
                .legend = "Toll door",
                .note = fmt::format("It costs {} to {} it, once.", staging.price_of(lock.value),
                                    verb.empty() ? "open" : uncapitalized(verb))};
    }
    if (kind == Lock::opens_from) {
        return {.symbol = "door_one_way",
                .glyph = 'O',
                .legend = "One-way door",
                .note = "Once unbarred, it stays so.",
                .name = "barred door",
                .opens_from = direction_named(text)};
    }
    scene::Look look{"door_locked", 'D', "Locked door"};
    std::vector<std::string> labels;
    std::vector<std::string> ways;
    bool has_keyhole = false;
    for (const std::string_view id : parts_in(lock.value)) {
        const compile::Part* part = staging.overview().part(id);
        has_keyhole |= part != nullptr && part->is(Trait::key);
        look.badges.push_back(staging.badge(id));
        labels.push_back(staging.label_of(id));
        ways.push_back(staging.way_to(id));
    }
    const std::string_view conjunction = kind == Lock::needs_any ? "or" : "and";
    const std::string parts = listed(labels, conjunction);
    const auto draw_as = [&](const char* symbol, char glyph, const char* legend) {
        std::tie(look.symbol, look.glyph, look.legend) = std::tuple(symbol, glyph, legend);
    };
    look.opens_itself = kind == Lock::needs_all || kind == Lock::opened_by;
    if (kind == Lock::shut_by) {
        draw_as("door_shutting", 'S', "Shutting door");
        look.note = fmt::format("It stands open until {} shuts it for good.", parts);
        return look;
    }
    look.bypass = staging.ruleset().say(has_keyhole && !look.opens_itself ? "pick_lock" : "no_lock", "",
                                        {{"skipped", listed(ways, conjunction)}});
    if (kind == Lock::needs_all) {
        draw_as("door_all", 'N', "Needs-all door");
        look.name = "door of lamps";
        look.note = fmt::format("It has a lamp for each of {}, and opens when all are lit.", parts);
    } else if (kind == Lock::opened_by && door.fields.contains("closes_after")) {
        draw_as("door_timed", 'T', "Timed door");
        describe_timer(door, staging, look);
    } else if (kind == Lock::opened_by) {
        draw_as("door_lever", 'D', "Lever door");
        look.note = fmt::format("It has no handle: {} opens it.", parts);
    } else if (const std::string_view password = password_of(text, staging.overview()); !password.empty()) {
        draw_as("door_word", 'D', "Word door");
        look.note = fmt::format("It opens to the word \"{}\", from {}.", password, parts);
    } else {
        look.glyph =
            look.badges.size() == 1 && look.badges.front().label.size() == 1 ? look.badges.front().label.front() : 'D';
        look.note = fmt::format("Needs {}.", parts);
    }
    return look;
}

scene::Look door_look(const Thing& door, Staging& staging) {
    const Entry* lock = lock_entry(door);
    const bool is_forced = lock == nullptr && door.fields["forced"].boolean();
    scene::Look look = lock != nullptr ? lock_look(door, *lock, staging)
                       : is_forced     ? scene::Look{"door_locked", 'D', "Locked door",
                                                 staging.ruleset().say("forced_door", "It must be picked or forced.")}
                                       : scene::Look{"door", '+', "Door"};
    look.hidden = door.fields["secret"].boolean();
    look.stands_open |= lock != nullptr && lock_named(lock->key) == Lock::shut_by;
    look.locked = is_forced || (lock != nullptr && !look.stands_open);
    const bool name_tells_secret = lock == nullptr && !door.fields.contains("name");
    add_sentence(look.note, look.hidden && !name_tells_secret ? "It is secret" : "");
    add_sentence(look.note, look.hidden && is_forced ? "It is locked" : "");
    for (const auto& [field, lead] : {std::pair{"clue", "Clue: "}, std::pair{"catch", "To open: "}}) {
        add_sentence(look.note, door.fields[field].text().empty() ? "" : lead + door.fields[field].text());
    }
    add_sentence(look.note, door.fields["swings_shut"].boolean() ? "It swings shut" : "");
    if (look.hidden && lock == nullptr) {
        look.glyph = '?';
        look.legend = "Secret door";
    }
    look.facing = direction_named(door.fields["opens_from"].text());
    if (!look.facing && staging.at().floor > 0 && staging.plan().is_open(staging.at().square)) {
        look.facing = passage_of(staging);
    }
    return look;
}

TraitSet door_traits(const Thing& door) {
    const bool is_plain =
        lock_entry(door) == nullptr && !door.fields["secret"].boolean() && !door.fields["forced"].boolean();
    return is_plain ? TraitSet{Trait::walkable} : TraitSet{};
}

} // namespace

Piece door() {
    Piece piece{
        .name = "door",
        .summary =
            "Fills its square, or with a `side` stands on one edge. It has at most one of the fields from `needs` "
            "to `costs`.",
        .layer = Layer::square_or_edge,
        .traits = {Trait::lock},
        .fields =
            {{"needs", Type::part, "It opens by hand once this part is done."},
             {"needs_any", Type::parts, "It opens by hand once any of these is done."},
             {"needs_all", Type::parts, "It shows a lamp for each, and opens by itself when the last is done."},
             {"spends", Type::name, "It takes one small key of this kind, and is then unlocked for good."},
             {"opened_by", Type::part, "It opens when this lever is thrown."},
             {.name = "opens_from",
              .type = Type::choice,
              .summary = "It opens only from the square on this side, and is then unlocked for good.",
              .choices = {"north", "east", "south", "west"}},
             {"shut_by", Type::part, "It stands open, and shuts for good when this part, not a flag, is done."},
             {"open_while", Type::condition, "A mechanism holds it open exactly while this holds."},
             {"costs", Type::cost, "It is paid once, from beside it, and is then unlocked for good."},
             {"closes_after", Type::integer, "With `opened_by`: the seconds until it shuts again.", false, {}, 3, 600},
             {"secret", Type::boolean, "It looks like rock until a search beside it finds it.", false, false},
             {"swings_shut", Type::boolean, "It shuts behind the party.", false, false},
             {"forced", Type::boolean,
              "For a door with no other lock: it is shown as locked, and the party can always pick or force it.", false,
              false},
             {"clue", Type::text, "For the referee: what gives a secret door away."},
             {"catch", Type::text, "For the referee: how a secret door is opened."}},
        .glyphs = {{'+'}, {'?', {{"secret", true}}}, {'=', {{"spends", "small"}}}},
        .preferred_glyph = 'D',
        .check = check_door,
        .lower = lower_door,
        .look = door_look,
        .own_traits = door_traits};
    for (char letter = 'A'; letter <= 'Z'; ++letter) {
        piece.glyphs.push_back({letter, {{"needs", lower_case(std::string{letter})}}});
    }
    return piece;
}

} // namespace lintel::pieces
