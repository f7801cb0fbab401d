#include "formats/drafting/guesses.hpp"

#include "document/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

namespace lintel::formats::drafting {
namespace {

constexpr std::string_view kept = "it is kept, and opens every such door";
constexpr std::string_view spent = "a door uses it up";

bool is_own_lock(std::string_view field) {
    const std::string plain = styleless(field);
    return plain.starts_with("needs") || plain == "spends" || plain == "openedby" || plain == "opensfrom" ||
           plain == "shutby" || plain == "openwhile" || plain == "costs";
}

/// Any two fields may happen to share a value such as "none" or "up".
bool may_name_part(std::string_view field, const FieldUse& use) {
    return has_word(field, "id key lock locked unlock need require required color colour code name kind type channel "
                           "group tag switch lever button by with spend") &&
           std::ranges::none_of(use.values,
                                [](const std::string& value) { return has_word(value, "none null nothing"); });
}

/// What tells a key or a door from the others: "red" in "RedDoor".
std::set<std::string> marks_of(const Kind& kind) {
    std::set<std::string> marks;
    for (const std::string& word : words_in(kind.variant.empty() ? kind.key : kind.name + " " + kind.variant)) {
        if (!is_mechanism(hint_of(word).role) && !has_word(word, "item pickup is small")) {
            marks.insert(word);
        }
    }
    return marks;
}

/// Works from the surest evidence to the weakest: references, values, names, and at last what is left over.
class Locksmith {
public:
    Locksmith(const Census& census, Guesses& guesses) : kinds_(census.kinds), guesses_(guesses) {
        for (const Kind& kind : kinds_) {
            roles_.push_back(kind.hint.role);
        }
    }

    void run() {
        find_roles_by_references();
        for (const Role role : {Role::lever, Role::plate, Role::relay}) {
            std::ranges::for_each(all(role), [&](std::size_t index) { wire_opener(index); });
        }
        for (const std::size_t door : all(Role::door)) {
            for (const auto& [name, use] : kinds_[door].fields) {
                wire_door(door, name, use);
            }
        }
        pair_by_marks();
        settle_keys_and_doors();
        settle_openers();
    }

private:
    std::vector<std::size_t> all(Role role) const {
        std::vector<std::size_t> indices;
        for (std::size_t index = 0; index < kinds_.size(); ++index) {
            indices.insert(indices.end(), roles_[index] == role ? 1 : 0, index);
        }
        return indices;
    }

    std::vector<std::size_t> unwired(Role role) const {
        std::vector<std::size_t> indices = all(role);
        std::erase_if(indices, [&](std::size_t index) { return wired_.contains(index); });
        return indices;
    }

    void settle(std::size_t index, Value meaning, std::string why) {
        guesses_.kinds[index] = {std::move(meaning), std::move(why)};
        wired_.insert(index);
    }

    /// The first word on a kind stands.
    void settle_once(std::size_t index, Value meaning, std::string why) {
        if (!wired_.contains(index)) {
            settle(index, std::move(meaning), std::move(why));
        }
    }

    bool leads_to(const FieldUse& use, Role role) const {
        return std::ranges::any_of(use.targets, [&](std::size_t target) { return roles_[target] == role; });
    }

    /// What has no telling name, but points at a door, is a lever; or a relay, if something points at it.
    void find_roles_by_references() {
        std::set<std::size_t> targets;
        for (const Kind& kind : kinds_) {
            for (const auto& [name, use] : kind.fields) {
                targets.insert(use.targets.begin(), use.targets.end());
            }
        }
        for (const Role end : {Role::door, Role::relay}) {
            for (const std::size_t index : all(Role::unknown)) {
                const auto points = [&](const auto& field) { return leads_to(field.second, end); };
                if (!kinds_[index].own && std::ranges::any_of(kinds_[index].fields, points)) {
                    roles_[index] = targets.contains(index) ? Role::relay : Role::lever;
                }
            }
        }
    }

    /// The doors and relays that have these names in the editor. Nothing unless each name is of something.
    std::set<std::size_t> labelled(const FieldUse& use) const {
        std::set<std::size_t> found;
        for (const std::string& value : use.values) {
            for (const std::string_view label : document::split(value, ',')) {
                const auto kind = std::ranges::find_if(kinds_, [&](const Kind& each) {
                    return each.labels.contains(std::string(document::trimmed(label)));
                });
                if (kind == kinds_.end()) {
                    return {};
                }
                found.insert(kind - kinds_.begin());
            }
        }
        return found;
    }

    void settle_opener(std::size_t index, std::string_view evidence) {
        const Role role = roles_[index];
        settle_once(index,
                    role == Role::relay   ? "relay"
                    : role == Role::plate ? "pressure_plate"
                                          : "lever",
                    fmt::format("{}; {}", evidence,
                                role == Role::relay   ? "it passes every signal on"
                                : role == Role::plate ? "a door is open only while it is down"
                                                      : "it is used once, and stays so"));
    }

    void wire_opener(std::size_t index) {
        for (const auto& [name, use] : kinds_[index].fields) {
            const std::set<std::size_t> targets = use.refers ? use.targets : labelled(use);
            if (targets.empty() || name == "id" || name == "name") {
                continue;
            }
            if (has_word(name, "close shut toggle")) {
                guesses_.add_field(kinds_[index], name, Guess::open("it may shut a door: see [state] and open_while"));
            } else if (name != "opens") {
                guesses_.add_field(kinds_[index], name,
                                   {"opens", "it names other entities, and is taken to open them"});
            }
            settle_opener(index, fmt::format("its field {} names other entities", document::quoted(name)));
            signalled_.insert(targets.begin(), targets.end());
        }
    }

    void wire_door(std::size_t door, const std::string& field, const FieldUse& use) {
        std::string_view lock = "needs";
        if (use.refers && !use.is_list && !use.targets.empty() && std::ranges::all_of(use.targets, [&](std::size_t to) {
                return roles_[to] == Role::key || roles_[to] == Role::lever;
            })) {
            std::ranges::for_each(use.targets, [&](std::size_t part) { settle_part(part, "a door refers to it"); });
        } else if (const std::optional<bool> spends =
                       use.is_text && may_name_part(field, use) ? match_values(use) : std::nullopt) {
            lock = *spends ? "spends" : lock;
        } else if (!is_own_lock(field)) {
            return;
        }
        if (!is_own_lock(field)) {
            guesses_.add_field(kinds_[door], field, {lock, "each of its values names a key or a lever"});
        }
        // A door of the sort "boss" may have a lock that none of its fields shows.
        if (kinds_[door].variant.empty() || has_word(kinds_[door].variant, "lock locked key")) {
            settle_once(door, "door", fmt::format("its field {} gives its lock", document::quoted(field)));
        }
    }

    void settle_part(std::size_t part, std::string_view evidence) {
        if (roles_[part] == Role::lever) {
            settle_opener(part, evidence);
        } else {
            settle_once(part, "key", fmt::format("{}; {}", evidence, kept));
        }
    }

    /// Looks for what a door's values name. If all are found, says whether they are small keys.
    std::optional<bool> match_values(const FieldUse& lock) {
        if (const std::optional<bool> spends = match_variants(lock)) {
            return spends;
        }
        for (const Role role : {Role::key, Role::lever}) {
            for (const std::size_t part : all(role)) {
                const Kind& kind = kinds_[part];
                if (std::ranges::includes(kind.labels, lock.values)) {
                    settle_part(part, "a door names it");
                    return false;
                }
                const auto field = std::ranges::find_if(kind.fields, [&](const auto& each) {
                    return may_name_part(each.first, each.second) &&
                           std::ranges::includes(each.second.values, lock.values);
                });
                if (field != kind.fields.end()) {
                    return match_field(part, field->first, role == Role::key && field->second.repeats);
                }
            }
        }
        return std::nullopt;
    }

    bool match_field(std::size_t part, const std::string& field, bool spends) {
        if (const std::string_view target = spends ? "kind" : "id"; field != target) {
            guesses_.add_field(kinds_[part], field, {target, "doors have the same values"});
        }
        if (spends) {
            settle(part, "small_key", fmt::format("a map has several that are alike, so {}", spent));
        } else {
            settle_part(part, "doors name its field " + document::quoted(field));
        }
        return spends;
    }

    /// As in a door with `lockedWith = "KeyA"`, and an item with `type = "KeyA"`.
    std::optional<bool> match_variants(const FieldUse& lock) {
        std::map<std::size_t, std::string> keys;
        for (const std::string& value : lock.values) {
            const std::size_t before = keys.size();
            for (std::size_t index = 0; index < kinds_.size(); ++index) {
                const Kind& kind = kinds_[index];
                const bool may_be_key = roles_[index] == Role::key || roles_[index] == Role::pickup ||
                                        roles_[index] == Role::chest || roles_[index] == Role::unknown;
                if (may_be_key && !kind.own.value_or(Sense{}).is_barrier() &&
                    styleless(kind.variant.empty() ? kind.name : kind.variant) == styleless(value)) {
                    keys[index] = value;
                }
            }
            if (keys.size() == before) {
                return std::nullopt;
            }
        }
        const bool spends =
            std::ranges::any_of(keys, [&](const auto& key) { return kinds_[key.first].most_in_a_map > 1; });
        for (const auto& [index, value] : keys) {
            settle_key(index, value, spends, "a door names it");
        }
        return spends;
    }

    void settle_key(std::size_t key, const std::string& name, bool spends, std::string_view evidence) {
        settle(key, Table{{"piece", spends ? "small_key" : "key"}, {spends ? "kind" : "id", name}},
               fmt::format("{}; {}", evidence, spends ? spent : kept));
    }

    void pair_by_marks() {
        for (const std::size_t key : unwired(Role::key)) {
            const std::set<std::string> marks = marks_of(kinds_[key]);
            const bool spends = kinds_[key].most_in_a_map > 1;
            for (const std::size_t door : unwired(Role::door)) {
                if (!marks.empty() && marks == marks_of(kinds_[door])) {
                    const std::string name = *marks.begin() + (marks.size() > 1 ? "_" + *marks.rbegin() : "");
                    settle_key(key, name, spends, "a door is also called " + document::quoted(name));
                    settle(door, Table{{"piece", "door"}, {spends ? "spends" : "needs", name}},
                           "a key is also called " + document::quoted(name));
                }
            }
        }
    }

    void settle_keys_and_doors() {
        const std::vector<std::size_t> keys = unwired(Role::key);
        const auto says_locked = [&](std::size_t door) { return has_word(kinds_[door].key, "lock locked key"); };
        const bool some_say_locked = std::ranges::any_of(all(Role::door), says_locked);
        bool is_spent = false;
        for (const std::size_t door : unwired(Role::door)) {
            const Kind& kind = kinds_[door];
            const bool is_plain = kind.variant.empty() ? has_word(kind.key, "door hatch") && marks_of(kind).empty()
                                                       : has_word(kind.variant, "door open plain normal none unlocked");
            if (signalled_.contains(door) && !says_locked(door)) {
                settle(door, "door", "a lever or a relay names it");
            } else if (keys.size() == 1 && (says_locked(door) || (is_plain && !some_say_locked))) {
                settle(door, Table{{"piece", "door"}, {"spends", "small"}},
                       "there is a key, and nothing says which door it is for");
                is_spent = true;
            } else if (is_plain && !says_locked(door) && (keys.empty() || some_say_locked)) {
                settle(door, "door", "nothing in the project locks it");
            } else {
                guesses_.kinds[door] =
                    Guess::open(R"(what opens it? "door" has no lock; { piece = "door", needs = "ID" } has one)");
            }
        }
        for (const std::size_t key : keys) {
            if (is_spent) {
                settle(key, "small_key", fmt::format("its name has \"key\"; {}", spent));
            } else {
                guesses_.kinds[key] = Guess::open(
                    R"(no door names it: { piece = "key", id = "ID" } and a door that needs "ID", or "ignore")");
            }
        }
    }

    void settle_openers() {
        for (const Role role : {Role::lever, Role::plate, Role::relay}) {
            for (const std::size_t index : unwired(role)) {
                guesses_.kinds[index] =
                    Guess::open(R"(no reference says what it opens: { piece = "lever", opens = "NAME" }, or "ignore")");
            }
        }
    }

    const std::vector<Kind>& kinds_;
    Guesses& guesses_;
    std::vector<Role> roles_;
    std::set<std::size_t> wired_;
    std::set<std::size_t> signalled_;
};

} // namespace

void guess_locks(const Census& census, Guesses& guesses) {
    Locksmith(census, guesses).run();
}

} // namespace lintel::formats::drafting
