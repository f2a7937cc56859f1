# The twintick command includes this after each project() of a user's folder, so that the project's
# own libraries are compiled for the variant too.

include("${CMAKE_CURRENT_LIST_DIR}/variant_flags.cmake")
twintick_variant_flags(${TWINTICK_VARIANT} twintick_compile_flags twintick_link_flags)
# The user's flags that take back one of the variant's.
add_compile_options(${twintick_compile_flags} ${TWINTICK_OVERRIDES})
add_link_options(${twintick_link_flags})
