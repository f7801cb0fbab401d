#include "cards/deck.hpp"
#include "cards/trial.hpp"

#include <gtest/gtest.h>

#include <set>

namespace lintel::cards {
namespace {

TEST(BuiltInCards, EachPassesTheTrialThatAUsersCardMust) {
    const Deck* deck = nullptr;
    try {
        deck = &built_in_cards();
    } catch (const Refusal& refusal) {
        for (const Diagnostic& fault : refusal.diagnostics()) {
            ADD_FAILURE() << fault.file << ":" << fault.source.line << ": " << fault.message;
        }
        return;
    }
    for (const auto& card : deck->cards) {
        for (const Diagnostic& fault : try_out(*card, *deck)) {
            ADD_FAILURE() << card->file << ":" << fault.source.line << ": " << fault.message;
        }
    }
}

} // namespace
} // namespace lintel::cards
