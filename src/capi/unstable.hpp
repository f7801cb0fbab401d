#pragma once

#include "capi/handles.hpp"

/// The studio's way into the core. Only the WebAssembly build exports it, and it promises nothing: the studio is built
/// from the same commit. `arguments` is JSON. `dungeon` and `game` may be null, for a call that needs neither.
extern "C" lintel_result* lintel_unstable_call(const char* name, const char* arguments, const lintel_dungeon* dungeon,
                                               lintel_game* game);

namespace lintel::capi {

/// What a call was given. The accessors throw a `Refusal` for a handle that was not.
struct Call {
    Value arguments;
    const lintel_dungeon* dungeon_handle = nullptr;
    lintel_game* game_handle = nullptr;

    const kit::Reading& reading() const { return required(dungeon_handle, "The dungeon")->opened.reading; }
    run::Game& game() const { return required(game_handle, "The game")->game; }
};

} // namespace lintel::capi
