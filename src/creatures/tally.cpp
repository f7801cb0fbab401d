#include "base/words.hpp"
#include "creatures/parts.hpp"
#include "run/saves/archive.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::creatures {
namespace {

/// "builtin:boar_spear" is "boar spear".
std::string in_words(const std::string& card) {
    std::string words = card.substr(card.find(':') + 1);
    std::ranges::replace(words, '_', ' ');
    return words;
}

/// The reckoning at the end of a game whose dungeon has a `[[party]]`.
class Tally final : public run::Subsystem {
public:
    explicit Tally(run::World& host) : Subsystem(host), party_(bestiary_of(host).party) {}

    void settle() override {
        if (party_ && !won_at_ && world.state().mode == run::Mode::victory) {
            won_at_ = world.now();
            std::vector<std::string> won = cards();
            std::ranges::transform(won, won.begin(), in_words);
            world.emit("session.game.tallied", reckoning(),
                       won.empty() ? "The game is over." : fmt::format("You win these cards: {}.", listed(won, "and")));
        }
    }

    void archive(run::Archive& archive) override {
        archive.optional("won_at_ms", won_at_, &run::Archive::time);
        archive.require(party_ || !won_at_, "won_at_ms");
    }

    void describe(Table& state, run::Scope /*scope*/) const override {
        state.append("par_ms", party_ && party_->par > 0 ? Value(party_->par) : Value());
        state.append("tally", won_at_ ? Value(reckoning()) : Value());
    }

private:
    bool beat_par() const { return party_->par > 0 && *won_at_ <= party_->par; }

    /// Three for the win, one for never dying and one for beating par. None comes twice before all have come once.
    std::vector<std::string> cards() const {
        const std::size_t count = 3 + (world.state().deaths == 0 ? 1 : 0) + (beat_par() ? 1 : 0);
        std::vector<std::string> pile = party_->rewards;
        Random::stream(world.seed(), "rewards " + world.rules().id).shuffle(pile);
        std::vector<std::string> drawn;
        while (!pile.empty() && drawn.size() < count) {
            drawn.push_back(pile[drawn.size() % pile.size()]);
        }
        return drawn;
    }

    Table reckoning() const {
        const std::vector<std::string> won = cards();
        return {{"won_at_ms", *won_at_},
                {"deaths", world.state().deaths},
                {"par_ms", party_->par},
                {"beat_par", beat_par()},
                {"cards", List(won.begin(), won.end())}};
    }

    const std::optional<rules::Bestiary::Party>& party_;
    std::optional<Milliseconds> won_at_;
};

} // namespace

run::Extension tally_extension() {
    using run::Field;
    return {"tally",
            {},
            {{"session.game.tallied",
              "The game is won, and with it these cards.",
              {Field::integer("won_at_ms"),
               Field::integer("deaths"),
               Field::integer("par_ms"),
               Field::boolean("beat_par"),
               {"cards", Field::Type::texts}}}},
            run::make_subsystem<Tally>};
}

} // namespace lintel::creatures
