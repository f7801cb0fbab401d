// Preloaded into the program, this sends it the signal in DIE_BY halfway through its first write to a file.
#include <csignal>
#include <cstdlib>
#include <sys/syscall.h>
#include <unistd.h>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the C library's names are reserved
extern "C" ssize_t write(int descriptor, const void* bytes, size_t size) {
    static bool is_first = true;
    const char* const signal = std::getenv("DIE_BY");
    if (descriptor <= STDERR_FILENO || size < 64 || !is_first || signal == nullptr) {
        return ::syscall(SYS_write, descriptor, bytes, size);
    }
    is_first = false;
    const ssize_t written = ::syscall(SYS_write, descriptor, bytes, size / 2);
    std::raise(static_cast<int>(std::strtol(signal, nullptr, 10)));
    return written;
}
