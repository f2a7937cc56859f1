# The headers have the API of this version of Google Benchmark, and serve code for any other.
set(PACKAGE_VERSION 1.9.6)
set(PACKAGE_VERSION_COMPATIBLE TRUE)
set(PACKAGE_VERSION_EXACT TRUE)
