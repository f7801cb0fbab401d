#pragma once

#include "rules/bestiary.hpp"
#include "run/world/world.hpp"

#include <map>
#include <string>

namespace lintel::creatures {

/// Summoned monsters, which go where the party goes and cannot be harmed. Each acts every 2 seconds, if it has work.
class Allies final : public run::Subsystem {
public:
    using Subsystem::Subsystem;

    bool is_here(const std::string& item_id) const { return allies_.contains(item_id); }
    void summon(const std::string& item_id);

    void ring(run::Alarm alarm) override;
    bool expects(run::Alarm alarm) const override { return alarm == run::Alarm{}; }
    void settle() override;
    void archive(run::Archive& archive) override;
    void describe(Table& state, run::Scope scope) const override;

private:
    struct Ally {
        Milliseconds leaves = 0;
        Milliseconds next_deed = 0;
    };

    const rules::Item& card(const std::string& item_id) const;
    bool has_work(const std::string& item_id) const;
    void work(const std::string& item_id);

    std::map<std::string, Ally> allies_; ///< by the item that summoned each
};

} // namespace lintel::creatures
