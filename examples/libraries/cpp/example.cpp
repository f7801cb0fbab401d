#include <iostream>
#include <lintel/lintel.hpp>

int main() {
    try {
        lintel::GenerateOptions options;
        options.seed = "Rusty";
        const lintel::Dungeon dungeon = lintel::Dungeon::generate(options);

        const lintel::Report report = dungeon.check();
        std::cout << report.text << dungeon.export_as("text").files.front().bytes;

        lintel::Game game(dungeon);
        std::cout << game.send(R"({"command_type": "advance_time", "n": 2, "unit": "second"})") << '\n';
        return report.verdict == lintel::Verdict::proven ? 0 : 1;
    } catch (const lintel::Error& error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
}
