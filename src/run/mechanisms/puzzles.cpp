#include "puzzles/solver.hpp"
#include "run/built_in.hpp"
#include "run/commands/things.hpp"
#include "run/saves/archive.hpp"
#include "run/world/locations.hpp"
#include "run/world/movement.hpp"
#include "run/world/party.hpp"
#include "run/world/progress.hpp"

#include <fmt/format.h>

#include <bit>

namespace lintel::run {
namespace {

using rules::Puzzle;

/// Only the puzzle that the party is in can differ from how it was first set, so one attempt is all the state.
/// A slide is an alarm whose subject is its direction.
class PuzzlePlay : public Subsystem {
public:
    explicit PuzzlePlay(World& host) : Subsystem(host) {
        begin_attempt(host.state().at);
        // A progress may put the party anywhere in a puzzle's room, but only the entrances are known to be solvable.
        if (puzzle_ != nullptr && !puzzle_->board.entrances.empty()) {
            entrance_ = puzzle_->place_of(std::ranges::min(puzzle_->board.entrances, {}, [&](int square) {
                return steps_between(puzzle_->place_of(square).square, host.state().at.square);
            }));
        }
    }

    bool complete(rules::ActionId action) override {
        const Puzzle* puzzle = puzzle_at(world.rules().actions[action].at);
        if (puzzle == nullptr || puzzle->solve != action) {
            return false;
        }
        finish(*puzzle);
        return true;
    }

    void ring(Alarm alarm) override {
        const auto way = static_cast<Direction>(alarm.subject);
        if (is_in_play() && world.is_afoot() && slides_on(way)) {
            const Square next = step(world.state().at.square, way);
            is_carrying_ = true;
            jump(world, next, centre_of(world.rules().pace, next));
        }
    }

    bool expects(Alarm alarm) const override { return alarm.kind == 0 && alarm.subject < std::ssize(all_directions); }

    void settle() override {
        if (!is_in_play() || !world.is_afoot()) {
            return;
        }
        if (is_pressed_to_edge() && !slide()) {
            push(world.state().facing);
        }
        if (puzzles::is_solved(puzzle_->board, setting_, party()) && can_do(world, solving(*puzzle_))) {
            finish(*puzzle_);
        }
    }

    Ruling rule_on_step(Place from, Direction direction) const override {
        const bool is_barred =
            is_in_play() && (has_block(step(from, direction)) || (from == world.state().at && slide()));
        return is_barred ? Ruling::forbid : Ruling::none;
    }

    bool redirect_step(Direction direction, Gait gait) override {
        if (!is_in_play()) {
            return false;
        }
        if (!slide()) {
            const bool has_pushed = push(direction);
            if (!can_step(world, world.state().at, direction)) {
                return has_pushed;
            }
            walk(world, direction, gait);
        }
        while (const std::optional<Alarm> sliding = slide()) {
            world.pass_time(*due(*sliding) - world.now());
        }
        return true;
    }

    void on_enter(Place from) override {
        const Place at = world.state().at;
        const bool is_braced = std::exchange(braced_on_, std::nullopt) == at;
        const bool was_carried = std::exchange(is_carrying_, false);
        stop_sliding();
        if (puzzle_at(at) != puzzle_) {
            if (is_in_play() && setting_ != puzzles::first_setting(puzzle_->board)) {
                announce(*puzzle_, "exploration.puzzle.reset", "Behind you, the puzzle sets itself back.");
            }
            begin_attempt(at);
            return;
        }
        const std::optional<Direction> way = direction_between(from.square, at.square);
        if (is_in_play() && way && !is_braced && slides_on(*way)) {
            set_alarm({0, static_cast<int>(*way)}, world.now() + step_time(world.rules().pace, Gait::run));
            if (!was_carried) {
                world.emit("exploration.party.slid", {{"direction", name_of(*way)}}, "You slide over the ice.");
            }
        }
    }

    bool use() override {
        if (puzzle_ != nullptr && party() == puzzle_->board.stone) {
            announce(*puzzle_, "exploration.puzzle.read", inscription());
            return true;
        }
        const std::optional<int> pressed = is_in_play() ? puzzles::switch_at(puzzle_->board, party()) : std::nullopt;
        if (pressed) {
            press(*pressed);
        }
        return pressed.has_value();
    }

    Outcome reset() {
        if (!is_in_play()) {
            return Rejection{"exploration.puzzle.none", "There is no puzzle here to set back."};
        }
        setting_ = puzzles::first_setting(puzzle_->board);
        announce(*puzzle_, "exploration.puzzle.reset", "The puzzle sets itself back, and you with it.");
        braced_on_ = entrance_;
        relocate(world, entrance_);
        return {};
    }

    void archive(Archive& archive) override {
        std::vector<int> blocks(setting_.blocks.squares().begin(), setting_.blocks.squares().end());
        archive.place("entrance", entrance_);
        archive.optional("braced_on", braced_on_, &Archive::place);
        archive.integer("lit", setting_.lit);
        archive.list("blocks", blocks, [](Archive& one, int& square) { one.integer("square", square); });
        if (!archive.is_reading()) {
            return;
        }
        puzzle_ = puzzle_at(world.state().at);
        archive.require(puzzle_ == nullptr || is_attempt(blocks), "puzzle");
        setting_.blocks = puzzle_ != nullptr ? puzzles::Blocks(blocks) : puzzles::Blocks();
    }

    void describe(Table& state, Scope scope) const override {
        List described;
        if (world.rules().puzzles) {
            for (const auto& [room, puzzle] : world.rules().puzzles->by_room) {
                if (scope.covers(puzzle.corner.floor)) {
                    described.emplace_back(description_of(puzzle));
                }
            }
        }
        state.append("puzzles", std::move(described));
    }

    void add_offers(std::vector<Offer>& offers) const override {
        const Table use{{"command_type", "use"}};
        if (puzzle_ != nullptr && party() == puzzle_->board.stone) {
            offers.push_back({"Read", "the stone", use});
        } else if (is_in_play() && puzzles::switch_at(puzzle_->board, party())) {
            offers.push_back({"Press", "the switch", use});
        }
        if (is_in_the_way()) {
            offers.push_back(
                {.label = "Reset puzzle", .command = {{"command_type", "reset_puzzle"}}, .is_minor = true});
        }
    }

    /// The bot's paths are the proof's, which take the room for plain floor. Solving it makes them true.
    Table urge() const override { return is_in_the_way() ? next_command() : Table{}; }

    Table pursue(rules::ActionId action) const override {
        return is_in_play() && action == puzzle_->solve ? next_command() : Table{};
    }

private:
    const Puzzle* puzzle_at(Place place) const {
        if (!world.rules().puzzles) {
            return nullptr;
        }
        const std::map<rules::RoomId, Puzzle>& all = world.rules().puzzles->by_room;
        const auto found = all.find(world.rules().cell(place).room);
        // Digging may have made the room larger than its board.
        return found != all.end() && found->second.covers(place) ? &found->second : nullptr;
    }

    const rules::Action& solving(const Puzzle& puzzle) const { return world.rules().actions[puzzle.solve]; }
    bool is_awake(const Puzzle& puzzle) const { return puzzle.needs.holds(world.state().values); }
    bool is_in_play() const { return puzzle_ != nullptr && is_awake(*puzzle_) && !is_done(world, solving(*puzzle_)); }
    bool is_in_the_way() const { return is_in_play() && puzzle_->board.has_obstacles(); }
    int party() const { return puzzle_->square_of(world.state().at); }
    bool has_block(Place place) const {
        return puzzle_->covers(place) && setting_.blocks.holds(puzzle_->square_of(place));
    }
    bool slides_on(Direction way) const { return puzzles::slides_on(puzzle_->board, setting_.blocks, party(), way); }

    void begin_attempt(Place at) {
        puzzle_ = puzzle_at(at);
        entrance_ = at;
        setting_ = puzzle_ != nullptr ? puzzles::first_setting(puzzle_->board) : puzzles::Setting{};
        plan_.clear();
    }

    bool is_attempt(const std::vector<int>& blocks) const {
        const rules::Board& board = puzzle_->board;
        const auto takes_block = [&](int square) {
            return square < std::ssize(board.tiles) && board.tiles[square].takes_block;
        };
        return puzzle_at(entrance_) == puzzle_ && (setting_.lit & ~puzzles::all_switches(board)) == 0 &&
               blocks.size() == board.blocks.size() && std::ranges::all_of(blocks, takes_block) &&
               std::ranges::adjacent_find(blocks, std::greater_equal()) == blocks.end();
    }

    std::optional<Alarm> slide() const {
        for (int way = 0; way < std::ssize(all_directions); ++way) {
            if (due({0, way})) {
                return Alarm{0, way};
            }
        }
        return std::nullopt;
    }

    void stop_sliding() {
        if (const std::optional<Alarm> sliding = puzzle_ != nullptr ? slide() : std::nullopt) {
            cancel_alarm(*sliding);
        }
    }

    /// As a stride leaves the party, when something has stopped it at the edge that it faces.
    bool is_pressed_to_edge() const {
        const State& state = world.state();
        const Point centre = centre_of(world.rules().pace, state.at.square);
        const Square ahead = step(Square{}, state.facing);
        const std::int64_t gone = (state.position.x - centre.x) * ahead.x + (state.position.y - centre.y) * ahead.y;
        return 2 * gone >= world.rules().pace.square_mm * micrometres_per_mm;
    }

    bool push(Direction way) {
        const std::optional<int> block = puzzles::next_square(puzzle_->board, party(), way);
        const std::optional<int> rest = block && setting_.blocks.holds(*block)
                                            ? puzzles::pushed_to(puzzle_->board, setting_.blocks, *block, way)
                                            : std::nullopt;
        if (!rest) {
            return false;
        }
        setting_.blocks.move(*block, *rest);
        braced_on_ = puzzle_->place_of(*block);
        const Square to = puzzle_->place_of(*rest).square;
        const bool on_plate = std::ranges::binary_search(puzzle_->board.plates, *rest);
        Table fields = where(world, *braced_on_);
        fields.append("to_x", to.x);
        fields.append("to_y", to.y);
        fields.append("on_plate", on_plate);
        world.emit("exploration.block.pushed", std::move(fields),
                   on_plate ? "You push the block, and a plate clicks under it." : "You push the block.");
        return true;
    }

    void press(int pressed) {
        setting_.lit = puzzles::after_press(puzzle_->board, setting_.lit, pressed);
        const int lit = std::popcount(setting_.lit);
        const std::size_t total = puzzle_->board.switches.size();
        Table fields = where(world, world.state().at);
        fields.append("done", lit);
        fields.append("total", total);
        world.emit("exploration.switch.pressed", std::move(fields),
                   fmt::format("You press the switch. Lit: {} of {}.", lit, total));
    }

    void finish(const Puzzle& puzzle) {
        const rules::ActionId id = puzzle.solve;
        const rules::Action& action = solving(puzzle);
        if (&puzzle == puzzle_) {
            stop_sliding();
        }
        announce(puzzle, "exploration.puzzle.solved", as_narration(action.text) + " The puzzle is solved.");
        rules::Action prize = action;
        std::erase(prize.changes, rules::Change::set(action.once));
        if (!prize.changes.empty()) {
            announce_acquired(world, leader(world), items_gained(world, prize), 0, "You take what it held.", action.id);
        }
        do_action(world, id);
    }

    std::string inscription() const {
        std::string text = "The puzzle is solved.";
        if (!is_done(world, solving(*puzzle_))) {
            text = is_awake(*puzzle_) ? solving(*puzzle_).text : "Nothing here will give until something else is done.";
        }
        return puzzle_->hint.empty() ? text : fmt::format("The stone reads \"{}\" {}", puzzle_->hint, text);
    }

    void announce(const Puzzle& puzzle, std::string_view code, std::string text) {
        Table fields = about(world, solving(puzzle).at, solving(puzzle).id);
        fields.append("kind", puzzle.kind);
        world.emit(code, std::move(fields), std::move(text));
    }

    Table description_of(const Puzzle& puzzle) const {
        const rules::Action& action = solving(puzzle);
        const bool is_solved = is_done(world, action);
        puzzles::Setting setting = &puzzle == puzzle_ ? setting_ : puzzles::first_setting(puzzle.board);
        if (is_solved) {
            setting = {.lit = puzzles::all_switches(puzzle.board)};
        }
        List blocks;
        for (const int block : setting.blocks.squares()) {
            const Square at = puzzle.place_of(block).square;
            blocks.emplace_back(Table{{"x", at.x}, {"y", at.y}});
        }
        List switches;
        for (std::size_t index = 0; index < puzzle.board.switches.size(); ++index) {
            const Square at = puzzle.place_of(puzzle.board.switches[index].at).square;
            switches.emplace_back(Table{{"x", at.x}, {"y", at.y}, {"lit", (setting.lit >> index & 1U) != 0}});
        }
        Table described = thing_at(action.at, action.origin);
        described.append("id", text_or_null(action.id));
        described.append("room", world.rules().rooms[world.rules().cell(action.at).room].number);
        described.append("kind", puzzle.kind);
        described.append("awake", is_awake(puzzle));
        described.append("solved", is_solved);
        described.append("blocks", std::move(blocks));
        described.append("switches", std::move(switches));
        return described;
    }

    /// The next move of a solution from here, which is searched for only when the party has left the last one.
    const puzzles::Move* next_move() const {
        while (!plan_.empty() && (plan_.back().party != party() || plan_.back().setting != setting_)) {
            plan_.pop_back();
        }
        if (plan_.empty()) {
            // More than the checker had, which may have come at the same solution from another entrance.
            std::int64_t budget = 4 * puzzles::usual_budget;
            plan_ = puzzles::solve(puzzle_->board, setting_, party(), budget).moves;
            std::ranges::reverse(plan_);
        }
        return plan_.empty() ? nullptr : &plan_.back();
    }

    Table next_command() const {
        if (const std::optional<Alarm> sliding = slide()) {
            return {{"command_type", "advance_time"}, {"n", *due(*sliding) - world.now()}, {"unit", "millisecond"}};
        }
        const puzzles::Move* move = next_move();
        if (move == nullptr) {
            const bool is_fresh = world.state().at == entrance_ && setting_ == puzzles::first_setting(puzzle_->board);
            const bool can_help = !is_fresh && puzzle_->board.aim != rules::Board::Aim::beat_monsters;
            return can_help ? Table{{"command_type", "reset_puzzle"}} : Table{};
        }
        if (!move->way) {
            return {{"command_type", "use"}};
        }
        const rules::Hazard* barrier = barrier_at(world, step(world.state().at, *move->way));
        if (barrier != nullptr && barrier->is_cleared) {
            return {{"command_type", "clear_rubble"}, {"direction", name_of(*move->way)}};
        }
        return {{"command_type", "move_party"}, {"direction", name_of(*move->way)}, {"gait", "run"}};
    }

    const Puzzle* puzzle_ = nullptr; ///< of the party's room
    Place entrance_;                 ///< where the party came into it
    puzzles::Setting setting_;
    std::optional<Place> braced_on_;          ///< a square on which the party will not slide if it comes there next
    bool is_carrying_ = false;                ///< only from `ring` to `on_enter`
    mutable std::vector<puzzles::Move> plan_; ///< the bot's, last move first
};

} // namespace

Extension puzzles_extension() {
    const std::vector<Field> puzzle = about_fields({Field::text("kind")});
    return {"puzzles",
            {{"reset_puzzle", "Sets the puzzle of the party's room back, and puts the party where it came in.",
              [](World& world, const Table&) { return world.subsystem<PuzzlePlay>().reset(); }}},
            {{"exploration.block.pushed", "A block has gone from one square to another.",
              where_fields({Field::integer("to_x"), Field::integer("to_y"), Field::boolean("on_plate")})},
             {"exploration.party.slid", "The party has started to slide.", {Field::direction()}},
             {"exploration.switch.pressed", "A switch has been pressed, and `done` of them are lit.",
              where_fields({Field::integer("done"), Field::integer("total")})},
             {"exploration.puzzle.read", "The party has read a puzzle's stone.", puzzle},
             {"exploration.puzzle.reset", "A puzzle is again as it was first set.", puzzle},
             {"exploration.puzzle.solved", "A puzzle is solved for good. Its blocks sink and its ice thaws.", puzzle}},
            make_subsystem<PuzzlePlay>};
}

} // namespace lintel::run
