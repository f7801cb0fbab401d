#pragma once

#include "generate/generate.hpp"
#include "generate/survey.hpp"
#include "kit/read.hpp"

#include <lintel/options.hpp>
#include <optional>
#include <string>

namespace lintel::kit {

struct Dealt {
    std::string sheet;    ///< proven, or with its graph's verdict. It has a hash unless its floors are the user's.
    Diagnostics warnings; ///< of cards that could not be used for this seed
};

/// The generator's options, with their deck and their base sheet read once for any number of seeds.
/// Threads may share one.
class Dealer {
public:
    /// Throws a `Refusal` for options that make no sense. `base_path` is where `options.base` came from.
    explicit Dealer(const GenerateOptions& options, std::string base_path = {}, const std::string& mapping_path = {});
    Dealer(const Dealer&) = delete;
    Dealer& operator=(const Dealer&) = delete;

    /// The seed of the options, else one of the deck's seed cards, else a fresh one. Only the first is repeatable.
    std::string choose_seed() const;

    const cards::Deck& deck() const { return request_.cards(); }

    /// Of the deck and the settings, whatever the seed.
    const Diagnostics& warnings() const { return warnings_; }

    /// Whether `base_path` held a sheet, whose text is kept, and not a dungeon in another format.
    bool stocks_a_sheet() const { return base_.format == "sheet" && request_.has_floors(); }

    /// Throws a `Refusal` if the request cannot be met.
    Dealt deal(const std::string& seed) const;
    /// Whether these bytes are what `deal` gives for the seed that they record, so that they hold nobody's work.
    bool can_deal_again(std::string_view bytes) const;
    generate::SurveyRow survey(const std::string& seed) const;

private:
    generate::Request request_for(const std::string& seed) const;

    std::string base_path_;
    std::string room_to_reroll_;
    bool wants_mission_ = false;
    Diagnostics warnings_;
    std::optional<cards::Deck> deck_;
    Reading base_; ///< empty unless a dungeon is being stocked, or a graph laid out
    std::optional<rules::Rules> dot_rules_;
    generate::Request request_; ///< points to those three
};

} // namespace lintel::kit
