#include "run/world/world.hpp"

#include "rules/progress.hpp"
#include "run/mechanisms/doors.hpp"
#include "run/world/movement.hpp"
#include "run/world/party.hpp"
#include "run/world/progress.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::run {

Subsystem::Subsystem(World& host) : world(host), number_(static_cast<int>(host.subsystems_.size())) {}

void Subsystem::set_alarm(Alarm alarm, Milliseconds due) {
    world.agenda_.set({std::max(due, world.now()), number_, alarm});
}

void Subsystem::cancel_alarm(Alarm alarm) {
    world.agenda_.cancel(number_, alarm);
}

std::optional<Milliseconds> Subsystem::due(Alarm alarm) const {
    return world.agenda_.due(number_, alarm);
}

World::World(rules::Rules rules, std::string seed, std::vector<Extension> extensions, Beginning beginning)
    : rules_(std::move(rules)), index_(rules_), vocabulary_(std::move(extensions)), seed_(std::move(seed)),
      beginning_(std::move(beginning)), scenario_(std::make_unique<Scenario>(*this)) {
    state_.at = rules_.start;
    state_.party = default_party();
    state_.values = rules::initial_values(rules_.variables);
    state_.last_safe = rules_.start;
    if (!beginning_.progress.is_null()) {
        resume(beginning_.progress);
    }
    state_.position = centre_of(rules_.pace, state_.at.square);
    state_.visited = {state_.at};
    for (const Extension& extension : vocabulary_.extensions()) {
        if (extension.make != nullptr) {
            subsystems_.push_back(extension.make(*this));
            subsystem_names_.push_back(extension.name);
            doors_ = doors_ != nullptr ? doors_ : dynamic_cast<Doors*>(subsystems_.back().get());
        }
    }
}

World::~World() = default;

/// Before there are subsystems, each of which sets itself up from the state.
void World::resume(const Value& written) {
    rules::Progress progress = rules::ProgressReader(rules_).read(written);
    static_cast<rules::State&>(state_) = std::move(progress.state);
    state_.last_rest = progress.last_rest;
    state_.last_safe = is_safe_to_revive_on(*this, state_.at) ? state_.at : progress.last_rest.value_or(rules_.start);
    state_.mode = index_.is_won(state_.at, state_.values) ? Mode::victory : Mode::exploring;
}

void World::set_cell(Place place, rules::Cell cell) {
    rules_.floors[place.floor - 1][place.square] = cell;
    changed_cells_.insert(place);
}

Random& World::random(std::string_view name) {
    const auto found = streams_.find(name);
    return found != streams_.end() ? found->second : streams_.emplace(name, Random::stream(seed_, name)).first->second;
}

void World::pass_time(Milliseconds span) {
    const Milliseconds end = now_ + span;
    settle();
    while (now_ < end) {
        run_toward(end);
        settle();
    }
}

void World::run_toward(Milliseconds time) {
    const std::set<Agenda::Item>& alarms = agenda_.items();
    const Milliseconds reached = alarms.empty() ? time : std::min(time, alarms.begin()->due);
    if (reached > now_) {
        now_ = reached;
        is_settled_ = false;
    }
}

void World::settle() {
    react();
    while (!agenda_.items().empty() && agenda_.items().begin()->due <= now_) {
        const Agenda::Item item = *agenda_.items().begin();
        agenda_.cancel(item.owner, item.alarm);
        subsystems_[item.owner]->ring(item.alarm);
        react();
    }
    is_settled_ = true;
}

void World::react() {
    // What one subsystem does may be news to another that has had its turn.
    std::int64_t seen = 0;
    do {
        seen = happenings_;
        for (const std::unique_ptr<Subsystem>& subsystem : subsystems_) {
            subsystem->settle();
        }
        check_victory(*this);
    } while (seen != happenings_);
}

Outcome World::perform(const Command& command) {
    const CommandType& type = *command.type;
    if (!type.modes.contains(state_.mode)) {
        return wrong_mode(type.name, state_.mode);
    }
    if (state_.sliding && type.role == CommandType::Role::player && !type.works_in_a_slide) {
        return Rejection{"exploration.party.sliding", "You cannot do that until you stop sliding."};
    }
    std::optional<Outcome> intercepted = scenario_->intercept(command);
    Outcome outcome = intercepted ? std::move(*intercepted) : type.handle(*this, command.fields);
    if (!outcome && type.role != CommandType::Role::query) {
        settle();
    }
    return outcome;
}

void World::emit(std::string_view code, Table fields, std::string text, std::optional<Visibility> visibility) {
    const auto found = vocabulary_.events().find(code);
    if (found == vocabulary_.events().end()) {
        throw std::logic_error(fmt::format("No extension declares the event {}.", code));
    }
    const EventType* type = found->second;
    events_.push_back({type, visibility.value_or(type->visibility), now_, std::move(fields), std::move(text)});
    ++happenings_;
    for (const std::unique_ptr<Subsystem>& subsystem : subsystems_) {
        subsystem->on_event(events_.back());
    }
}

Rejection wrong_mode(std::string_view command, Mode mode) {
    return {"session.command.wrong_mode",
            fmt::format("The command {} cannot be given in the mode {}.", command, name_of(mode)),
            {{"command", command}, {"mode", name_of(mode)}}};
}

} // namespace lintel::run
