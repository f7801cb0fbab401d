#include "document/json.hpp"
#include "run/game.hpp"
#include "run/saves/archive.hpp"
#include "run/saves/log.hpp"
#include "run/world/world.hpp"

#include <fmt/format.h>

namespace lintel::run {
namespace {

/// Neither spacing nor the order of keys has a say, so a save survives any tool that reads and writes JSON.
std::uint64_t content_hash(const Value& value) {
    std::uint64_t hash = 0;
    for (const Entry& entry : value.table()) {
        hash += Random(stable_hash(entry.key) ^ content_hash(entry.value)).next();
    }
    for (const Value& item : value.list()) {
        hash = Random(hash ^ content_hash(item)).next();
    }
    return value.is_table() || value.is_list() ? hash : stable_hash(document::print_json(value));
}

std::string checksum(const Value& save, const Log& log) {
    std::uint64_t hash = log.hash();
    for (const char* key : {"seed", "dungeon", "state"}) {
        hash = Random(hash ^ content_hash(save[key])).next();
    }
    return fmt::format("{:016x}", hash);
}

[[noreturn]] void refuse_as_damaged(std::string_view cause, SourcePosition source = {}) {
    throw Refusal("save.damaged", fmt::format("The save is damaged. {}", cause), source);
}

void check_envelope(const Value& save) {
    if (save["kind"].text() != save_kind) {
        throw Refusal("save.unknown", fmt::format(R"(This is not a saved game: it lacks "kind": "{}".)", save_kind));
    }
    if (save["format"].integer() > save_format) {
        throw Refusal("save.newer", fmt::format("The save is of format {}, which is newer than this Lintel's {}.",
                                                save["format"].integer(), save_format));
    }
    const bool is_whole = save["format"].integer() >= 1 && save["seed"].is_text() && save["dungeon"].is_text() &&
                          save["state"].is_table() && save["log"].is_list();
    if (!is_whole) {
        refuse_as_damaged("It lacks its format, seed, dungeon, state or log.");
    }
}

} // namespace

Value Game::saved_state() const {
    Archive archive(Archive::Purpose::write, world_->rules());
    world_->archive(archive);
    return archive.take();
}

std::string Game::save() const {
    Value head = Table{{"kind", save_kind}, {"format", save_format}, {"seed", world_->seed()}, {"dungeon", sheet_}};
    head.edit_table().append("state", saved_state());
    head.edit_table().append("checksum", checksum(head, *log_));

    std::string out = "{";
    for (const Entry& entry : head.table()) {
        out += fmt::format("\"{}\": {},\n", entry.key, document::print_json(entry.value));
    }
    out += R"("log": )";
    out.reserve(out.size() + log_->json_bytes() + 2);
    log_->append_json(out);
    out += "}\n";
    return out;
}

Game Game::load(std::string_view save, const Compiler& compile, std::vector<Extension> extensions) {
    if (save.size() > most_save_bytes) {
        throw Refusal("limit.file", fmt::format("The save is over the limit of {} MiB.", most_save_bytes >> 20U));
    }
    const Vocabulary vocabulary(extensions);
    auto log = std::make_unique<Log>();
    std::optional<std::string> log_fault; // told last, since a newer save may hold commands that are new
    const auto take_entry = [&](const Value& entry) {
        try {
            if (!log_fault) {
                log->add_entry(entry, vocabulary);
            }
        } catch (const Refusal& refusal) {
            log_fault = fmt::format("Entry {} of its log is at fault. {}", log->size() + 1, refusal.what());
        }
    };
    Value head;
    try {
        head = document::parse_json(save, "log", take_entry);
    } catch (const Refusal& refusal) {
        refuse_as_damaged(refusal.what(), refusal.diagnostics().front().source);
    }
    check_envelope(head);
    if (log_fault) {
        refuse_as_damaged(*log_fault);
    }
    if (head["checksum"].text() != checksum(head, *log)) {
        refuse_as_damaged("Its content does not match its checksum.");
    }

    const std::string& sheet = head["dungeon"].text();
    Game game({compile(sheet), sheet, head["seed"].text()}, std::move(extensions));
    Archive archive(Archive::Purpose::read, game.world_->rules(), &head["state"]);
    game.world_->archive(archive);
    game.log_ = std::move(log);
    return game;
}

void Game::replay(const Compiler& compile) const {
    const auto refuse = [](std::string message) {
        throw Refusal({{.code = "replay.differs", .message = std::move(message)}}, Refusal::Blame::content);
    };
    Game again({compile(sheet_), {}, world_->seed(), world_->beginning()}, extensions_);
    World& world = *again.world_;
    std::int64_t number = 0;
    log_->for_each([&](const Value& command) {
        ++number;
        if (const Outcome rejection = world.perform(world.vocabulary().parse(command))) {
            refuse(fmt::format("Command {} of the log is rejected with {}.", number, rejection->code));
        }
        world.take_events();
    });
    const Value expected = saved_state();
    const Value reached = again.saved_state();
    for (const Entry& entry : expected.table()) {
        if (reached[entry.key] != entry.value) {
            refuse(fmt::format("The log does not lead to the saved state: \"{}\" differs.", entry.key));
        }
    }
}

} // namespace lintel::run
