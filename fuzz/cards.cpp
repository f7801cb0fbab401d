#include "cards/collection.hpp"
#include "cards/party.hpp"
#include "generate/generate.hpp"
#include "support/sheets.hpp"

#include <fmt/format.h>

#include <cstdint>
#include <cstdlib>

namespace lintel {
namespace {

void require(bool holds, std::string_view promise) {
    if (!holds) {
        fmt::print(stderr, "Broken promise: {}\n", promise);
        std::abort();
    }
}

void deal_as_a_card(const std::string& bytes) {
    const cards::Files files = cards::files_in_memory(
        {{"deck.toml", R"(cards = ["builtin:starter", "builtin:shovel", "card.toml"])"}, {"card.toml", bytes}});
    Diagnostics faults;
    const cards::Deck deck = cards::read_deck("deck.toml", files, faults);
    for (const Diagnostic& fault : faults) {
        require(!fault.file.empty(), "a fault names its file");
    }
    if (!has_errors(faults) && cards::shortfalls(deck, 10).empty()) {
        const generate::Request request{.seed = "1", .floors = 1, .deck = &deck};
        require(generate::attempt(request, support::catalog()).is_sound(), "a valid deck deals a proven dungeon");
    }
}

void read_as_a_deck(const std::string& bytes) {
    Diagnostics faults;
    cards::read_deck("deck.toml", cards::files_in_memory({{"deck.toml", bytes}, {"rooms/a.toml", ""}}), faults);
}

void read_as_a_collection(const std::string& bytes) {
    const std::string written = cards::write_collection(cards::read_collection(bytes));
    try {
        require(cards::write_collection(cards::read_collection(written)) == written, "a collection survives writing");
    } catch (const Refusal& refusal) {
        require(false, refusal.what());
    }
}

void bring_as_a_party(const std::string& bytes) {
    model::Dungeon dungeon = support::dungeon_from("@!");
    cards::bring_party(dungeon, bytes);
    require(compile::compile(dungeon, support::catalog()).rules.has_value(), "a party that is let in breaks no rule");
}

} // namespace
} // namespace lintel

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string bytes(data, data + size);
    for (const auto use :
         {lintel::deal_as_a_card, lintel::read_as_a_deck, lintel::read_as_a_collection, lintel::bring_as_a_party}) {
        try {
            use(bytes);
        } catch (const lintel::Refusal&) {
            continue; // a clear refusal is a right answer
        }
    }
    return 0;
}
