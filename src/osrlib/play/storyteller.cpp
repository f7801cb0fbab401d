#include "document/text.hpp"
#include "osrlib/osrlib.hpp"
#include "osrlib/play/commands.hpp"
#include "osrlib/play/scenario.hpp"
#include "run/saves/archive.hpp"
#include "run/world/party.hpp"
#include "run/world/progress.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::osrlib {
namespace {

using namespace run;

/// The field that says what an event is about, for the events that a pattern can match.
std::string_view subject_key(std::string_view event_type) {
    return event_type == "location_entered"   ? "location_id"
           : event_type == "flag_set"         ? "key"
           : event_type == "item_acquired"    ? "item_id"
           : event_type == "monster_defeated" ? "template_id"
                                              : "";
}

/// Runs an adventure's triggers and quests: for each event, the triggers in order and then the quests, depth first.
class Storyteller final : public Subsystem {
public:
    explicit Storyteller(World& host) : Subsystem(host), adventure_(adventure_of(host)) {
        if (adventure_ == nullptr) {
            return;
        }
        begin_adventure(world, *adventure_);
        int listener = 0;
        for (const Adventure::Script& script : adventure_->scripts) {
            listen(script.when, listener++);
        }
        for (const Adventure::Quest& quest : adventure_->quests) {
            listen(quest.activation, listener);
            for (const Adventure::Objective& objective : quest.objectives) {
                listen(objective.when, listener);
                listen(objective.reveal_when, listener);
            }
            ++listener;
        }
    }

    void on_event(const Event& event) override {
        if (adventure_ != nullptr && !subject_key(event.type->wire_type()).empty()) {
            unheard_.push_back({event.type->wire_type(), event.fields});
        }
    }

    void settle() override {
        if (depth_ == 0) {
            effort_ = 0;
        }
        for (const Cue& cue : std::exchange(unheard_, {})) {
            hear(cue);
        }
    }

    /// Fights are the referee's, so `use` only reports one as won.
    bool use() override {
        for (const rules::ActionId id : world.index().actions_at(world.state().at)) {
            const rules::Action& action = world.rules().actions[id];
            if (adventure_ != nullptr && adventure_->encounters.contains(id) && can_do(world, action)) {
                set_variable(world, action.once, true);
                for (const std::string& kind : adventure_->encounters.at(id)) {
                    world.emit("exploration.encounter.won", {{"template_id", kind}},
                               fmt::format("You defeat the {}.", kind));
                }
                return true;
            }
        }
        return false;
    }

    void add_offers(std::vector<Offer>& offers) const override {
        for (const rules::ActionId id : world.index().actions_at(world.state().at)) {
            const rules::Action& action = world.rules().actions[id];
            if (adventure_ != nullptr && adventure_->encounters.contains(id) && can_do(world, action)) {
                offers.push_back({"Defeat", action.object, adventure_->commands.at(id)});
            }
        }
    }

    /// A script may yet shut a door that it left open, and the rules say when.
    void amend(rules::Rules& rules, rules::Values& /*values*/) const override {
        if (adventure_ == nullptr) {
            return;
        }
        for (const auto& [gate, fittings] : adventure_->doors) {
            if (is_set(fittings.left_open)) {
                const bool is_secret = rules.gates[gate].secret;
                rules.gates[gate] = world.rules().gates[gate];
                rules.gates[gate].secret = is_secret;
            }
        }
    }

    void archive(Archive& archive) override {
        archive.list("journal", journal_, [](Archive& one, std::string& text) { one.text("text", text); });
        archive.set("revealed", revealed_, [](Archive& one, std::pair<std::string, std::string>& objective) {
            one.text("quest", objective.first);
            one.text("objective", objective.second);
        });
    }

    void describe(Table& state, Scope /*scope*/) const override {
        if (adventure_ == nullptr) {
            return;
        }
        List quests;
        for (const Adventure::Quest& quest : adventure_->quests) {
            List objectives;
            for (const Adventure::Objective& objective : quest.objectives) {
                objectives.emplace_back(Table{{"id", objective.id},
                                              {"name", objective.name},
                                              {"hidden", is_hidden(quest, objective)},
                                              {"done", is_set(objective.done)}});
            }
            quests.emplace_back(Table{{"id", quest.id},
                                      {"name", quest.name},
                                      {"status", is_set(quest.done) ? "completed"
                                                 : is_active(quest) ? "active"
                                                                    : "inactive"},
                                      {"objectives", std::move(objectives)}});
        }
        state.append("quests", std::move(quests));
        state.append("journal", List(journal_.begin(), journal_.end()));
    }

private:
    struct Cue {
        std::string_view event_type;
        Table fields;
    };

    /// Scripts that fire each other multiply at each of their five levels, so what they set off between them for one
    /// event is bounded. A look at a pattern costs 1.
    static constexpr std::int64_t most_effort = 1'000'000;
    static constexpr std::int64_t effort_of_command = 50;

    bool is_set(rules::VariableId variable) const { return variable && world.state().values[variable] > 0; }
    bool is_active(const Adventure::Quest& quest) const { return !quest.activation || is_set(quest.active); }
    bool is_hidden(const Adventure::Quest& quest, const Adventure::Objective& objective) const {
        return objective.hidden && !is_set(objective.done) && !revealed_.contains({quest.id, objective.id});
    }

    void listen(const std::optional<Adventure::Pattern>& pattern, int listener) {
        if (pattern) {
            listeners_.add({pattern->event_type, pattern->fields[subject_key(pattern->event_type)].text()}, listener);
        }
    }

    std::set<int> listeners_to(const Cue& cue) const {
        std::set<std::string> subjects{"", cue.fields[subject_key(cue.event_type)].text()};
        for (const Value& item : cue.fields["item_ids"].list()) {
            subjects.insert(item.text());
        }
        std::set<int> found;
        for (const std::string& subject : subjects) {
            const std::span<const int> some = listeners_[std::pair(std::string(cue.event_type), subject)];
            found.insert(some.begin(), some.end());
        }
        return found;
    }

    bool matches(const Adventure::Pattern& pattern, const Cue& cue) const {
        const auto has = [&](const Entry& wanted) {
            const List& items = cue.fields["item_ids"].list();
            return wanted.key == "item_id" ? std::ranges::find(items, wanted.value) != items.end()
                                           : cue.fields[wanted.key] == wanted.value;
        };
        return pattern.event_type == cue.event_type && std::all_of(pattern.fields.begin(), pattern.fields.end(), has) &&
               pattern.conditions.holds(world.state().values);
    }

    /// Counts effort, and says once when it has run out.
    bool affords(std::int64_t effort) {
        const bool had_some = effort_ <= most_effort;
        effort_ += depth_ > 0 ? effort : 0;
        if (had_some && effort_ > most_effort) {
            note("Triggers have fired each other too often, and the rest of those that they set off are dropped.");
        }
        return depth_ == 0 || effort_ <= most_effort;
    }

    void hear(const Cue& cue) {
        if (!affords(1)) {
            return;
        }
        const auto script_count = static_cast<int>(adventure_->scripts.size());
        for (const int listener : listeners_to(cue)) {
            if (!affords(1)) {
                return;
            }
            if (listener < script_count) {
                try_script(adventure_->scripts[listener], cue);
            } else {
                try_quest(adventure_->quests[listener - script_count], cue);
            }
        }
    }

    bool may_fire(std::string_view id) {
        if (depth_ >= rules::Trigger::deepest && affords(effort_of_command)) {
            note(fmt::format("{} is not fired: it would be nested more than {} deep.", document::quoted(id),
                             rules::Trigger::deepest));
        }
        return depth_ < rules::Trigger::deepest;
    }

    void try_script(const Adventure::Script& script, const Cue& cue) {
        if (is_set(script.fired) || !matches(script.when, cue) || !may_fire(script.id) ||
            !affords(effort_of_command * (1 + std::ssize(script.consequences)))) {
            return;
        }
        set_variable(world, script.fired, true);
        const std::string& narrative = script.narrative["fired"].text();
        world.emit("session.trigger.fired", {{"trigger_id", script.id}, {"narrative", text_or_null(narrative)}},
                   narrative);
        run(script.consequences, script.id);
        write_journal(script.narrative["journal"].text());
    }

    void try_quest(const Adventure::Quest& quest, const Cue& cue) {
        if (!is_active(quest) && matches(*quest.activation, cue) && may_fire(quest.id)) {
            set_variable(world, quest.active, true);
            tell("session.quest.activated", {{"quest_id", quest.id}}, quest.narrative["offer"], "A new quest",
                 quest.name);
        }
        if (!is_active(quest) || is_set(quest.done)) {
            return;
        }
        bool has_advanced = false;
        for (const Adventure::Objective& objective : quest.objectives) {
            const auto ids = [&] { return Table{{"quest_id", quest.id}, {"objective_id", objective.id}}; };
            const std::string& name = objective.name.empty() ? objective.id : objective.name;
            if (objective.reveal_when && is_hidden(quest, objective) && matches(*objective.reveal_when, cue)) {
                revealed_.insert({quest.id, objective.id});
                tell("session.quest.objective_revealed", ids(), objective.narrative["offer"], "A new objective", name);
            }
            if (!is_set(objective.done) && matches(objective.when, cue) && may_fire(quest.id)) {
                set_variable(world, objective.done, true);
                tell("session.quest.objective_completed", ids(), objective.narrative["progress"], "Done", name);
                has_advanced = true;
            }
        }
        const auto is_met = [&](const Adventure::Objective& objective) { return is_set(objective.done); };
        if (has_advanced && (!quest.needs_all || std::ranges::all_of(quest.objectives, is_met))) {
            complete_quest(quest);
        }
    }

    void complete_quest(const Adventure::Quest& quest) {
        set_variable(world, quest.done, true);
        tell("session.quest.completed", {{"quest_id", quest.id}}, quest.narrative["completion"], "Quest complete",
             quest.name);
        if (quest.concludes && world.state().mode != Mode::game_over) {
            win(world);
        }
        run(quest.rewards, quest.id);
        write_journal(quest.narrative["journal"].text());
    }

    void run(const List& commands, const std::string& owner) {
        ++depth_;
        for (const Value& command : commands) {
            const std::string& who = command["character_id"].text();
            if (who != "@party" && who != "@first") {
                give(command, owner);
                continue;
            }
            const std::vector<Member> party = who == "@party" ? world.state().party : std::vector{leader(world)};
            for (const Member& member : party) {
                Value addressed = command;
                addressed.edit_table().set("character_id", member.id);
                if (member.is_alive()) {
                    give(addressed, owner);
                }
            }
        }
        --depth_;
    }

    void give(const Value& command, const std::string& owner) {
        std::string fault = "Lintel does not play it";
        try {
            if (const Command parsed = world.vocabulary().parse(command);
                parsed.type->role == CommandType::Role::referee) {
                const Outcome rejection = world.perform(parsed);
                fault = rejection ? rejection->code : "";
            }
        } catch (const Refusal& refusal) {
            fault = refusal.diagnostics().front().code == "command.unknown" ? fault : "it does not parse";
        }
        if (!fault.empty()) {
            note(fmt::format("The command {} of {} is dropped: {}.", document::quoted(command["command_type"].text()),
                             document::quoted(owner), fault));
        }
    }

    void tell(std::string_view code, Table fields, const Value& narrative, std::string_view heading,
              std::string_view name) {
        fields.append("narrative", text_or_null(narrative.text()));
        world.emit(code, std::move(fields),
                   narrative.text().empty() ? fmt::format("{}: {}.", heading, name) : narrative.text());
    }

    void note(const std::string& text) { world.emit("session.note.recorded", {}, text); }

    void write_journal(const std::string& text) {
        if (!text.empty()) {
            journal_.push_back(text);
            world.emit("session.journal.entry_added", {{"rounds", world.now() / round_time}}, text);
        }
    }

    const Adventure* adventure_;
    /// By event type and subject: the scripts, and after them the quests.
    Lookup<std::pair<std::string, std::string>, int> listeners_;
    std::vector<std::string> journal_;
    std::set<std::pair<std::string, std::string>> revealed_;

    // Nothing here outlasts a command.
    std::vector<Cue> unheard_;
    int depth_ = 0;
    std::int64_t effort_ = 0;
};

} // namespace

run::Extension extension() {
    using run::Field;
    constexpr Visibility player = Visibility::player;
    constexpr Visibility referee = Visibility::referee;
    const Field narrative = Field::text("narrative").optional();
    const std::vector<Field> quest{Field::text("quest_id"), narrative};
    const std::vector<Field> objective{Field::text("quest_id"), Field::text("objective_id"), narrative};
    Extension story{
        "story",
        commands(),
        {{"session.trigger.fired",
          "An adventure's trigger has fired.",
          {Field::text("trigger_id"), narrative},
          referee,
          "trigger_fired"},
         {"session.note.recorded", "A trigger or one of its commands has been dropped.", {}, referee, "note_recorded"},
         {"session.journal.entry_added",
          "The journal has a new line.",
          {Field::integer("rounds")},
          player,
          "journal_entry_added"},
         {"session.quest.activated", "A quest has begun.", quest},
         {"session.quest.objective_revealed", "A hidden objective has come to light.", objective},
         {"session.quest.objective_completed", "An objective has been met.", objective},
         {"session.quest.completed", "A quest has been completed.", quest},
         {"exploration.encounter.won",
          "An adventure's monster is reported as beaten.",
          {Field::text("template_id")},
          player,
          "monster_defeated"}},
        make_subsystem<Storyteller>};
    std::ranges::move(command_events(), std::back_inserter(story.events));
    return story;
}

} // namespace lintel::osrlib
