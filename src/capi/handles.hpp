#pragma once

#include "kit/export.hpp"
#include "kit/opened.hpp"
#include "run/game.hpp"

#include <lintel/lintel.h>
#include <memory>
#include <string>
#include <vector>

struct lintel_result {
    std::string json = "{}";
    std::vector<lintel::kit::Exported::File> files;
    lintel_status status = LINTEL_OK;
};

struct lintel_dungeon {
    lintel::kit::Opened opened;
};

struct lintel_game {
    lintel::run::Game game;
};

namespace lintel::capi {

/// The result that tells of the exception being handled. Null if memory has run out.
lintel_result* result_of_exception() noexcept;

/// Runs the body of a C function. No exception gets past it.
template <typename Work>
lintel_result* result_of(const Work& work) noexcept {
    try {
        auto result = std::make_unique<lintel_result>();
        *result = work();
        return result.release();
    } catch (...) {
        return result_of_exception();
    }
}

/// Throws a `Refusal` that names the parameter for a null pointer.
template <typename Target>
Target* required(Target* pointer, const char* name) {
    if (pointer == nullptr) {
        throw Refusal("call.invalid", std::string(name) + " is null.");
    }
    return pointer;
}

} // namespace lintel::capi
