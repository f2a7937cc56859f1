# Takes the place of a test framework that could not be downloaded.

get_filename_component(name "${CMAKE_CURRENT_BINARY_DIR}" NAME)
string(REGEX REPLACE "-build$" "" name "${name}")
twintick_stand_in_for_package("${name}")
