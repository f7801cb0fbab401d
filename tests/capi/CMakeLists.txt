# Through the shared library alone, so a function that it fails to export fails the link.
find_package(Threads REQUIRED)
lintel_tests(capi LIBRARIES lintel::lintel Threads::Threads)
