#include "run/game.hpp"

#include "base/limits.hpp"
#include "document/json.hpp"
#include "run/saves/log.hpp"
#include "run/world/world.hpp"

#include <fmt/format.h>

namespace lintel::run {
namespace {

/// Adds a field to an object that has one already.
void append_field(std::string& out, std::string_view key, const Value& value) {
    out += ',';
    document::append_json_text(out, key);
    out += ':';
    document::append_json(out, value);
}

void append_event(std::string& out, const Event& event) {
    out += R"({"event_type":")";
    out += event.type->wire_type();
    out += R"(","code":")";
    out += event.code();
    out += event.visibility == Visibility::player ? R"(","visibility":"player")" : R"(","visibility":"referee")";
    append_field(out, "time_ms", event.time);
    for (const Entry& entry : event.fields) {
        append_field(out, entry.key, entry.value);
    }
    for (const Field& field : event.type->fields) {
        if (!field.required && !event.fields.contains(field.name)) {
            append_field(out, field.name, {});
        }
    }
    if (!event.text.empty()) {
        out += R"(,"text":)";
        document::append_json_text(out, event.text);
    }
    out += '}';
}

/// JSON cannot hold bytes that are not UTF-8, and a save must give back the very seed that the game has.
std::string as_saved(const std::string& seed) {
    return document::parse_json(document::print_json(seed)).text();
}

Result error_from(const Refusal& refusal) {
    const Diagnostic& cause = refusal.diagnostics().front();
    return {.error = Result::Error{cause.code == "file.syntax" ? "command.syntax" : cause.code, cause.message}};
}

} // namespace

std::string Result::to_json() const {
    constexpr std::size_t usual_bytes = 256;
    std::string out;
    out.reserve(usual_bytes);
    out += accepted() ? R"({"accepted":true)" : R"({"accepted":false)";
    if (error) {
        append_field(out, "error", Table{{"code", error->code}, {"message", error->message}});
    }
    out += R"(,"rejections":[)";
    if (rejection) {
        document::append_json(
            out, Table{{"code", rejection->code}, {"params", rejection->params}, {"text", rejection->text}});
    }
    out += R"(],"events":[)";
    for (const Event& event : events) {
        out += &event == events.data() ? "" : ",";
        append_event(out, event);
    }
    out += ']';
    for (const Entry& reply : replies) {
        append_field(out, reply.key, reply.value);
    }
    out += '}';
    return out;
}

struct Game::Parsed {
    explicit Parsed(Command parsed) : command(std::move(parsed)), logged(command) {}

    Command command;
    Log::Line logged;
};

/// A player gives the same few commands over and over, so the latest short lines are kept as they were parsed.
class Game::Memo {
public:
    const Parsed& parse(std::string_view line, const Vocabulary& vocabulary) {
        Slot& slot = slots_.at(std::hash<std::string_view>{}(line) % slots_.size());
        if (!slot.parsed || slot.line != line) {
            slot.parsed = Parsed(vocabulary.parse(document::parse_json(line)));
            slot.line = line;
        }
        return *slot.parsed;
    }

    static constexpr std::size_t longest_line = 256;

private:
    struct Slot {
        std::string line;
        std::optional<Parsed> parsed;
    };

    std::array<Slot, 256> slots_;
};

Game::Game(Setup setup, std::vector<Extension> extensions)
    : sheet_(std::move(setup.sheet)), extensions_(std::move(extensions)),
      world_(std::make_unique<World>(std::move(setup.rules), as_saved(setup.seed), extensions_,
                                     std::move(setup.beginning))),
      log_(std::make_unique<Log>()) {}

Game::Game(Game&& other) noexcept = default;
Game& Game::operator=(Game&& other) noexcept = default;
Game::~Game() = default;

Result Game::perform(const Parsed& parsed) {
    Result result;
    result.rejection = world_->perform(parsed.command);
    result.events = world_->take_events();
    result.replies = world_->take_replies();
    if (result.accepted() && parsed.command.type->role != CommandType::Role::query) {
        log_->add(parsed.logged);
    }
    return result;
}

Result Game::send(const Value& command) {
    std::optional<Parsed> parsed;
    try {
        parsed.emplace(world_->vocabulary().parse(command));
    } catch (const Refusal& refusal) {
        return error_from(refusal);
    }
    return perform(*parsed);
}

Result Game::send_line(std::string_view line) {
    if (line.size() > limits::command_bytes) {
        return {.error =
                    Result::Error{"limit.command", fmt::format("The line is over the limit of {} MiB for a command.",
                                                               limits::command_bytes >> 20U)}};
    }
    if (!memo_) {
        memo_ = std::make_unique<Memo>();
    }
    Value command;
    const Parsed* parsed = nullptr;
    try {
        if (line.size() <= Memo::longest_line) {
            parsed = &memo_->parse(line, world_->vocabulary());
        } else {
            command = document::parse_json(line);
        }
    } catch (const Refusal& refusal) {
        return error_from(refusal);
    }
    return parsed != nullptr ? perform(*parsed) : send(command);
}

std::int64_t Game::commands_logged() const {
    return log_->size();
}

} // namespace lintel::run
