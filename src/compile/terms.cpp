#include "base/phrases.hpp"
#include "base/words.hpp"
#include "compile/language.hpp"
#include "compile/staging.hpp"
#include "rules/wording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

/// Conditions, costs and effects, in the words of the referee's notes. One that has a slip is given as it was written.
namespace lintel::compile {
namespace {

using Named = Pool<rules::Variable>;

constexpr std::array<std::string_view, 3> condition_fields{"when", "open_while", "present_while"};

std::vector<std::string_view> names_asked_by(const Table& fields) {
    std::vector<std::string_view> names;
    for (const std::string_view field : condition_fields) {
        std::ranges::copy(names_in(fields[field].text()), std::back_inserter(names));
    }
    return names;
}

std::vector<std::string_view> names_changed_by(const Table& fields) {
    std::vector<std::string_view> names;
    for (const Entry& amount : fields["costs"].table()) {
        names.emplace_back(amount.key);
    }
    for (const Value& effect : as_list(fields["does"])) {
        std::ranges::copy(names_in(effect.text()), std::back_inserter(names));
    }
    return names;
}

/// The rules speak to the player, and the notes speak of the party.
std::string of_the_party(const std::string& words) {
    constexpr std::string_view you = "you have";
    return words.starts_with(you) ? "the party has" + words.substr(you.size()) : words;
}

std::string words_for_cycle(const rules::Variable& variable) {
    constexpr std::size_t most_values = 6;
    const std::vector<std::string>& values = variable.domain.names;
    if (values.empty()) {
        return fmt::format("\"{}\" flips", in_words(variable.id));
    }
    if (values.size() == 2) {
        return in_words(fmt::format("the {} changes from {} to {}, or back", variable.id, values[0], values[1]));
    }
    if (values.size() > most_values) {
        return fmt::format("the {} takes its next value", in_words(variable.id));
    }
    return in_words(
        fmt::format("the {} moves on one step ({}, and round again)", variable.id, fmt::join(values, ", ")));
}

std::string words_for_effect(const std::string& text, const Overview& overview) {
    Named named;
    rules::Change change;
    try {
        change = read_effect(text, overview, named);
    } catch (const Slip&) {
        return text;
    }
    const rules::Variable& variable = named[change.variable];
    if (change.kind == rules::Change::Kind::cycle) {
        return words_for_cycle(variable);
    }
    if (change.kind == rules::Change::Kind::add) {
        return fmt::format("the party {} {}", change.amount < 0 ? "loses" : "gains",
                           rules::words_for_amount(variable, std::abs(change.amount)));
    }
    return of_the_party(rules::words_for(named, rules::Condition({change.variable, change.amount, change.amount})));
}

std::string words_for_declaration(const rules::Variable& variable) {
    if (variable.domain.is_count) {
        return fmt::format("{} at first, and {} at most.", variable.initial, variable.domain.most);
    }
    if (variable.domain.names.empty()) {
        return variable.initial > 0 ? "True at first." : "False at first.";
    }
    return capitalized(in_words(listed(variable.domain.names, "or"))) + "; " + in_words(variable.domain.names.front()) +
           " at first.";
}

/// Parts are done for good, so a condition that waits only for them comes true once, and stays so.
enum class Wait { other, some_parts, all_parts };

Wait wait_of(const Value& text, const Overview& overview) {
    try {
        Named named;
        const rules::Condition condition = read_condition(text.text(), overview, named);
        bool is_for_parts = condition.is_monotone() && !condition.holds(rules::initial_values(named));
        condition.for_each_test([&](const rules::Test& test) {
            is_for_parts = is_for_parts && named[test.variable].kind == rules::Variable::Kind::part;
        });
        const bool is_for_all = std::ranges::all_of(condition.conjuncts(), [](const rules::Condition& term) {
            return term.kind() == rules::Condition::Kind::test;
        });
        return !is_for_parts ? Wait::other : is_for_all ? Wait::all_parts : Wait::some_parts;
    } catch (const Slip&) {
        return Wait::other;
    }
}

/// What a party would skip by getting past a barrier: the parts that it waits for, or else the state that it follows.
std::string skipped_past(const Value& condition, Staging& staging) {
    const Wait wait = wait_of(condition, staging.overview());
    std::vector<std::string> ways;
    for (const std::string_view name : names_in(condition.text())) {
        const rules::Variable* state = staging.overview().state(name);
        if (wait != Wait::other) {
            ways.push_back(staging.way_to(name));
        } else if (state != nullptr && !state->domain.is_count) {
            ways.push_back("the need to change the " + in_words(name));
        }
    }
    return listed(ways, wait == Wait::some_parts ? "or" : "and");
}

void add_terms_of_barrier(const Table& fields, Staging& staging, scene::Look& look) {
    const auto add_bypass = [&](std::string_view topic, const Value& condition) {
        if (const std::string skipped = skipped_past(condition, staging); !skipped.empty()) {
            look.bypass = staging.ruleset().say(topic, "", {{"skipped", skipped}});
        }
    };
    if (const Value* opening = fields.find("open_while")) {
        const Staging::Statement open = staging.statement_of(*opening);
        const Wait wait = wait_of(*opening, staging.overview());
        look.opens_itself = wait == Wait::all_parts;
        add_sentence(look.note, (wait != Wait::other   ? "It is shut until "
                                 : open.holds_at_first ? "It is open at first, but only while "
                                                       : "It is shut at first, and open only while ") +
                                    open.words);
        add_bypass("no_lock", *opening);
    }
    if (const Value* presence = fields.find("present_while")) {
        const Staging::Statement there = staging.statement_of(*presence);
        look.condition = "there while " + there.words;
        look.hidden = !there.holds_at_first;
        add_sentence(look.note, fmt::format("It is there only while {}. At first it is {}", there.words,
                                            there.holds_at_first ? "there" : "not there"));
        if (wait_of(*presence, staging.overview()) == Wait::other) { // or its parts would bring it, not clear it
            add_bypass("obstacle", *presence);
        }
    }
}

/// "The crystal governs the red block by room 2."
void add_what_it_governs(const Table& fields, const Staging& staging, scene::Look& look) {
    for (const std::string_view name : names_changed_by(fields)) {
        const rules::Variable* state = staging.overview().state(name);
        if (const std::string askers = state != nullptr && !state->domain.is_count ? staging.askers_of(name) : "";
            !askers.empty()) {
            add_sentence(look.note, fmt::format("The {} governs {}", in_words(name), askers));
        }
    }
}

std::string_view words_for_use(TraitSet traits) {
    return traits.has(Trait::goal)        ? "It wins"
           : traits.has(Trait::automatic) ? "It acts"
           : traits.has(Trait::held)      ? "It can be taken"
                                          : "It can be used";
}

} // namespace

void Staging::note_terms(const Placed& placed) {
    const auto add = [&](std::vector<const Placed*>& things) {
        if (things.empty() || things.back() != &placed) {
            things.push_back(&placed);
        }
    };
    if (const std::string& needs = placed.thing->fields["needs"].text(); !needs.empty() && placed.is(Trait::creature)) {
        warded_[needs] = &placed;
    }
    // A passage's door is a table among its fields.
    for (const Table* fields : {&placed.thing->fields, &placed.thing->fields["door"].table()}) {
        for (const std::string_view name : names_asked_by(*fields)) {
            add(askers_[name]);
            needed_from_afar_.insert(name);
        }
        for (const std::string_view name : names_changed_by(*fields)) {
            add(changers_[name]);
        }
    }
}

std::string Staging::words_for_fact(const rules::Variable& fact, bool holds) {
    const std::string_view has = holds ? "has" : "lacks";
    if (fact.kind == rules::Variable::Kind::power) {
        return fmt::format("the party {} {}", has, powers(std::array{std::string_view(fact.id)}));
    }
    if (fact.kind == rules::Variable::Kind::position) {
        const Placed& plate = *overview().labelled(fact.id);
        return fmt::format("the {} {} {} is {}", name_of(*plate.thing, plate.piece), named_badge(fact.id).label,
                           where(plate.at), holds ? "down" : "up");
    }
    const Part* part = overview().part(fact.id);
    if (part != nullptr && (part->thing == nullptr || part->is(Trait::held))) {
        return fmt::format("the party {} {}", has, label_of(fact.id));
    }
    const std::string_view deed = part == nullptr ? "set" : deed_of(*part);
    return fmt::format("{} {} been {}", label_of(fact.id), holds ? "has" : "has not", deed.empty() ? "used" : deed);
}

std::string Staging::words_for(const Named& named, const rules::Condition& condition) {
    if (condition.kind() == rules::Condition::Kind::test) {
        const rules::Variable& variable = named[condition.test().variable];
        return variable.kind == rules::Variable::Kind::state ? of_the_party(rules::words_for(named, condition))
                                                             : words_for_fact(variable, condition.test().holds(1));
    }
    std::vector<std::string> terms;
    for (const rules::Condition& term : condition.terms()) {
        const std::string words = words_for(named, term);
        terms.push_back(term.terms().empty() ? words : "(" + words + ")");
    }
    return listed(terms, condition.kind() == rules::Condition::Kind::all ? "and" : "or");
}

Staging::Statement Staging::statement_of(const Value& text) {
    try {
        Named named;
        const rules::Condition condition = read_condition(text.text(), overview(), named);
        const std::string words = words_for(named, condition);
        return {words.empty() ? text.text() : words, condition.holds(rules::initial_values(named))};
    } catch (const Slip&) {
        return {text.text()};
    }
}

std::string Staging::price_of(const Value& costs) const {
    std::vector<std::string> amounts;
    for (const Entry& entry : costs.table()) {
        if (const int amount = entry.value.small_integer(); amount > 0) {
            amounts.push_back(rules::words_for_amount({.id = entry.key}, amount));
        }
    }
    return amounts.empty() ? "nothing" : listed(amounts, "and");
}

std::string Staging::things_in(const Holders& holders, std::string_view name, int from_floor) const {
    constexpr std::size_t most_things = 6;
    const auto found = holders.find(name);
    std::vector<std::string> things;
    for (const Placed* each : found != holders.end() ? std::span(found->second) : std::span<const Placed* const>()) {
        if (things.size() == most_things) {
            things.emplace_back("others");
            break;
        }
        const Table& fields = each->thing->fields;
        std::string thing =
            each->at.floor == 0 && each->slot == 0
                ? in_words(fmt::format("the passage from {} to {}", fields["from"].text(), fields["to"].text()))
                : fmt::format("the {} {}", name_of(*each->thing, each->piece), scene_.where(each->at, from_floor));
        if (std::ranges::find(things, thing) == things.end()) {
            things.push_back(std::move(thing));
        }
    }
    return listed(things, "and");
}

std::string Staging::askers_of(std::string_view name) const {
    return things_in(askers_, name, at().floor);
}

/// A door or ground bears the badges of all that it waits for. Any other thing bears only those of the state and of
/// plates, since a part's badge on it would say that it carries the part.
void Staging::add_badges_of_terms(const model::Thing& thing, bool is_barrier, scene::Look& look) {
    std::vector<std::string_view> names = names_changed_by(thing.fields);
    std::ranges::copy(names_asked_by(thing.fields), std::back_inserter(names));
    for (const std::string_view name : names) {
        const bool is_part = overview().part(name) != nullptr || is_flag(name);
        if (is_part ? is_barrier : overview().state(name) != nullptr || overview().labelled(name) != nullptr) {
            scene::Badge tie = is_part ? badge(name) : named_badge(name);
            if (std::ranges::count(look.badges, tie.label, &scene::Badge::label) == 0) {
                look.badges.push_back(std::move(tie));
            }
        }
    }
}

void Staging::add_terms(const model::Thing& thing, const Piece& piece, scene::Look& look) {
    const Table& fields = thing.fields;
    const bool is_door = piece.layer == Layer::square_or_edge;
    const bool is_ground = piece.layer == Layer::terrain;
    add_badges_of_terms(thing, is_door || is_ground, look);
    if (const Value* when = fields.find("when")) {
        add_sentence(look.note,
                     fmt::format("{} only while {}", words_for_use(piece.traits), statement_of(*when).words));
    }
    if (const Value* costs = fields.find("costs"); costs != nullptr && !is_door) {
        add_sentence(look.note, (is_ground ? "A party that has no other way may pay, for each square, " : "It costs ") +
                                    price_of(*costs));
    }
    look.waits |= !is_door && (fields.contains("when") || fields.contains("costs"));
    std::vector<std::string> effects;
    for (const Value& effect : as_list(fields["does"])) {
        effects.push_back(words_for_effect(effect.text(), overview()));
    }
    add_sentence(look.note, effects.empty() ? "" : "Then " + listed(effects, "and"));
    add_what_it_governs(fields, *this, look);
    if (const Value& ranged = fields["ranged"]; ranged.is_table()) {
        add_sentence(look.note,
                     fmt::format("It also works along a clear line, from up to {} away{}",
                                 scene_.length(ranged["squares"].small_integer()),
                                 ranged["with"].is_text() ? ", if " + statement_of(ranged["with"]).words : ""));
    }
    std::vector<std::string> leaps;
    for (const Entry& leap : fields["leapt_with"].table()) {
        leaps.push_back(fmt::format("{} with {}", scene_.length(leap.value.small_integer()),
                                    powers(std::array{std::string_view(leap.key)})));
    }
    add_sentence(look.note, leaps.empty() ? "" : "A gap of it can be leapt: up to " + listed(leaps, "or"));
    add_terms_of_barrier(fields, *this, look);
    add_sentence(look.note, fields["required"].boolean() ? "The party must never lose its chance of this" : "");
}

void Staging::add_terms(const model::RoomContent& content, scene::Room& room) {
    room.seals = content.seals_until.is_text();
    room.resets = content.resets;
    if (room.seals) {
        add_sentence(room.note, (wait_of(content.seals_until, overview()) != Wait::other
                                     ? "Its exits seal behind whoever walks in, until "
                                     : "Anyone can walk in, but out only while ") +
                                    statement_of(content.seals_until).words);
    }
    add_sentence(room.note, room.resets ? "Its crates go back to their places whenever the party leaves" : "");
}

scene::Section Staging::state_section() {
    const int from_floor = scene_.floors.size() == 1 ? 1 : 0;
    scene::Section section{"Keep track of"};
    for (const Entry& entry : overview().dungeon()->state) {
        if (const rules::Variable* variable = overview().state(entry.key)) {
            std::string note = words_for_declaration(*variable);
            const std::string changers = things_in(changers_, entry.key, from_floor);
            const std::string askers = things_in(askers_, entry.key, from_floor);
            add_sentence(note, changers.empty() ? "" : "It is changed by " + changers);
            add_sentence(note, askers.empty() ? "" : "It governs " + askers);
            section.rows.push_back(
                {.lead = fmt::format("{} ({}).", capitalized(in_words(entry.key)), named_badge(entry.key).label),
                 .note = std::move(note)});
        }
    }
    if (const model::Respawn respawn = overview().settings().respawn; respawn != model::Respawn::never) {
        section.rows.push_back(
            {.lead = "The way back.",
             .note = fmt::format("At any time, even after a deadly fall, the party may go back to {}. All else stays "
                                 "as it is.",
                                 respawn == model::Respawn::start
                                     ? "the start"
                                     : "the last rest station that it used, or to the start if there is none")});
    }
    return section;
}

} // namespace lintel::compile
