set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
set(CMAKE_CXX_FLAGS_INIT -Wa,-mbig-obj)

# GNU's archiver and linker take minutes over the many sections of C++ objects for Windows. LLVM's take seconds.
set(CMAKE_AR /usr/bin/llvm-ar-19)
set(CMAKE_RANLIB /usr/bin/llvm-ranlib-19)
set(with_lld "-B\"${CMAKE_CURRENT_LIST_DIR}/lld\" -fno-use-linker-plugin")

# The compiler's own runtime goes inside, so that each file needs only what Windows has.
set(CMAKE_EXE_LINKER_FLAGS_INIT "${with_lld} -static -s")
set(CMAKE_SHARED_LINKER_FLAGS_INIT ${CMAKE_EXE_LINKER_FLAGS_INIT})
