# twintick_standalone gives a native suite a command line of its own: the runner plus the core.

twintick_sources_in(sources .)
twintick_library(standalone COLD SOURCES ${sources} LINK twintick_core twintick_runner)
# Nothing refers to the front end, which installs itself. Mach-O's symbols start with an underscore.
target_link_options(twintick_standalone INTERFACE
  "LINKER:-u,$<$<PLATFORM_ID:Darwin>:_>twintick_front_end")
