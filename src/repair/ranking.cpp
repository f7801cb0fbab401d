#include "repair/ranking.hpp"

#include "base/phrases.hpp"
#include "base/words.hpp"
#include "repair/edits/proposals.hpp"
#include "repair/relaxation.hpp"

#include <algorithm>
#include <limits>

namespace lintel::repair {
namespace {

bool has_ideas_of(std::span<const Edit> edits, std::span<const Edit> others) {
    return std::ranges::all_of(others, [&](const Edit& other) {
        return std::ranges::count(edits, other.idea, &Edit::idea) >=
               std::ranges::count(others, other.idea, &Edit::idea);
    });
}

std::vector<Touch> touches_of(std::span<const Edit> edits) {
    std::vector<Touch> touches;
    const auto touch = [&](Place at, Touch::Kind kind) {
        const auto known = std::ranges::find(touches, at, &Touch::at);
        if (known != touches.end()) {
            known->kind = Touch::Kind::changed;
        } else if (at.floor > 0) {
            touches.push_back({at, kind});
        }
    };
    for (const Edit& edit : edits) {
        for (const Change& change : edit.changes) {
            if (const auto* swap = std::get_if<Swap>(&change)) {
                touch(swap->before ? swap->before->at : rules::nowhere, Touch::Kind::removed);
                touch(swap->after ? swap->after->at : rules::nowhere, Touch::Kind::added);
            } else if (const auto* reshape = std::get_if<Reshape>(&change)) {
                touch(reshape->at, Touch::Kind::changed);
            } else if (const auto* repaint = std::get_if<Repaint>(&change)) {
                touch(repaint->at, Touch::Kind::changed);
            } else if (const auto* room = std::get_if<Redescribe>(&change); room != nullptr && room->room.at) {
                touch({room->floor, *room->room.at}, Touch::Kind::changed);
            }
        }
    }
    return touches;
}

} // namespace

int cost_of(std::span<const Edit> edits) {
    int sum = 0;
    for (const Edit& edit : edits) {
        sum += edit.cost + cost::each_edit;
    }
    return sum;
}

Ranking::Ranking(const Trial& original, Trials& trials)
    : trials_(trials), is_winnable_(original.proof.verdict != prove::Verdict::unfinishable),
      fewest_blemishes_(std::numeric_limits<int>::max()) {
    const rules::Rules& rules = original.rules;
    for (const Lock& lock : locks_of(prove::Model(rules, rules::assumed_start(rules)))) {
        const rules::Variable* variable = lock.variable ? &rules.variables[lock.variable] : nullptr;
        const bool is_part = variable != nullptr && (variable->kind == rules::Variable::Kind::part ||
                                                     variable->kind == rules::Variable::Kind::power);
        if (variable != nullptr && variable->kind == rules::Variable::Kind::power) {
            powers_.insert(lock.name);
        }
        locks_[lock.name] = lock.gate ? "the door at " + name_of(rules.gates[lock.gate].at, rules)
                            : is_part && std::ranges::count(original.missing, variable->id) == 0 ? variable->label
                                                                                                 : "";
    }
    Found intended = examine(original, !is_winnable_);
    needed_ = std::move(intended.needed);
    places_ = is_winnable_ ? intended.places : 0;
}

Ranking::Found Ranking::examine(const Trial& trial, bool has_everything) {
    const prove::Model model(trial.rules, rules::assumed_start(trial.rules));
    const std::vector<Lock> locks = locks_of(model);
    trials_.charge(1 + static_cast<int>(locks.size()) / 32);
    const Relaxation unhindered(model, {.has_everything = has_everything});
    Found found{.places = unhindered.count_places()};
    if (!unhindered.can_win()) {
        return found;
    }
    for (const Lock& lock : locks) {
        if (!locks_.contains(lock.name) ||
            Relaxation(model, {.without = &lock, .has_everything = has_everything}).can_win()) {
            continue;
        }
        if (lock.is_only_secret) {
            ++found.blemishes;
        } else {
            found.needed.insert(lock.name);
        }
    }
    return found;
}

void Ranking::add(std::vector<Edit> edits, Trial mended) {
    Found found = examine(mended, false);
    found.blemishes += trials_.count_warnings(mended);
    for (const Edit& edit : edits) { // a square that is filled in is not lost by mistake
        found.places += static_cast<int>(std::ranges::count_if(edit.changes, [](const Change& change) {
            const auto* reshape = std::get_if<Reshape>(&change);
            return reshape != nullptr && reshape->shape == model::Shape::rock;
        }));
    }
    found.edits = std::move(edits);
    found.dungeon = std::move(mended.dungeon);
    if (!is_winnable_) {
        // What one fix makes needed, the level may have meant to be. But a way round by flight shows no such thing.
        std::ranges::set_difference(found.needed, powers_, std::inserter(needed_, needed_.end()));
    }
    fewest_blemishes_ = std::min(fewest_blemishes_, found.blemishes);
    found_.push_back(std::move(found));
}

int Ranking::penalty_of(const Found& found) const {
    const auto needless = static_cast<int>(
        std::ranges::count_if(needed_, [&](const std::string& lock) { return !found.needed.contains(lock); }));
    return (needless > 0 ? cost::first_needless_lock : 0) + cost::each_needless_lock * needless +
           (found.places < places_ ? cost::lost_ground : 0) +
           cost::each_blemish * (found.blemishes - fewest_blemishes_);
}

std::vector<const Ranking::Found*> Ranking::distinct() const {
    std::vector<std::pair<int, const Found*>> scored;
    scored.reserve(found_.size());
    for (const Found& found : found_) {
        scored.emplace_back(score_of(found), &found);
    }
    std::ranges::stable_sort(scored, {}, &std::pair<int, const Found*>::first);
    std::vector<const Found*> kept;
    for (const auto& each : scored) {
        if (std::ranges::none_of(
                kept, [&](const Found* better) { return has_ideas_of(each.second->edits, better->edits); })) {
            kept.push_back(each.second);
        }
    }
    return kept;
}

int Ranking::score_of_best(int nth) const {
    const std::vector<const Found*> kept = distinct();
    return std::ssize(kept) < nth ? std::numeric_limits<int>::max() : score_of(*kept[nth - 1]);
}

bool Ranking::has_flawless(std::span<const Edit> edits) const {
    return std::ranges::any_of(
        found_, [&](const Found& found) { return has_ideas_of(edits, found.edits) && penalty_of(found) == 0; });
}

std::string Ranking::text_of(const Found& found) const {
    constexpr std::size_t most_named = 2;
    std::string text;
    for (const Edit& edit : found.edits) {
        add_sentence(text, edit.text);
    }
    std::vector<std::string> needless;
    for (const std::string& lock : needed_) {
        const std::string& words = locks_.at(lock);
        const bool is_unlocked =
            std::ranges::any_of(found.edits, [&](const Edit& edit) { return edit.idea == "unlock " + words; });
        if (!found.needed.contains(lock) && !words.empty() && !is_unlocked) {
            needless.push_back(words);
        }
    }
    if (const std::size_t count = needless.size(); count > most_named + 1) {
        needless.resize(most_named);
        needless.push_back(fmt::format("{} other locks and keys", count - most_named));
    }
    add_sentence(text, needless.empty() ? "" : "The party can then win without " + listed(needless, "or"));
    return text;
}

std::vector<Fix> Ranking::best(int most) const {
    std::vector<Fix> fixes;
    std::vector<const Found*> kept = distinct();
    const auto is_last_resort = [&](const Found* found) {
        return std::max(std::ranges::max_element(found->edits, {}, &Edit::cost)->cost, penalty_of(*found)) >=
               cost::last_resort;
    };
    if (!kept.empty() && !is_last_resort(kept.front())) {
        std::erase_if(kept, is_last_resort);
    }
    for (const Found* found : kept) {
        if (std::ssize(fixes) < most) {
            fixes.push_back({text_of(*found), found->dungeon, touches_of(found->edits)});
        }
    }
    return fixes;
}

} // namespace lintel::repair
