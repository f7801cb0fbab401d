#include "cli/command.hpp"
#include "cli/platform/platform.hpp"

int main(int count, char** words) {
    lintel::cli::platform::prepare_process();
    return static_cast<int>(lintel::cli::dispatch(count, words));
}
