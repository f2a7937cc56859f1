# Installs what a user's suite needs, for this tree's variant, as the CMake package `twintick`.
# The target twintick_package builds just that.

include(CMakePackageConfigHelpers)

# The given targets and every target of ours that they link.
function(twintick_link_closure out)
  set(pending ${ARGN})
  set(closure "")
  while(pending)
    list(POP_FRONT pending target)
    if(TARGET ${target} AND NOT target IN_LIST closure)
      list(APPEND closure ${target})
      get_target_property(linked ${target} INTERFACE_LINK_LIBRARIES)
      string(REGEX MATCHALL "twintick_[a-z0-9_]+" linked "${linked}")
      list(APPEND pending ${linked})
    endif()
  endwhile()
  set(${out} ${closure} PARENT_SCOPE)
endfunction()

install(DIRECTORY include/twintick DESTINATION include)
target_include_directories(twintick_measure INTERFACE "$<INSTALL_INTERFACE:include>")
# <benchmark/benchmark.h> must not replace Google Benchmark's own header in the prefix.
install(DIRECTORY include/benchmark DESTINATION include/twintick/gbench)
target_include_directories(twintick_runner INTERFACE "$<INSTALL_INTERFACE:include/twintick/gbench>")

set(wanted twintick_gbench twintick_standalone)
# Natively the probe is not linked, but preloaded.
if(EMSCRIPTEN)
  list(APPEND wanted twintick_probe)
  install(FILES src/runner/platform/wasm/runtime.js DESTINATION lib/twintick)
  target_link_options(twintick_hosted INTERFACE
                      "$<INSTALL_INTERFACE:--js-library=$<INSTALL_PREFIX>/lib/twintick/runtime.js>")
endif()
twintick_link_closure(packaged ${wanted})
add_custom_target(twintick_package)
add_dependencies(twintick_package ${packaged})
install(TARGETS ${packaged} EXPORT twintick
        ARCHIVE DESTINATION lib/twintick)
install(EXPORT twintick DESTINATION lib/cmake/twintick FILE targets.cmake)

configure_file(cmake/twintick-config.cmake.in package/twintick-config.cmake @ONLY)
write_basic_package_version_file(package/twintick-config-version.cmake
                                 COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/package/twintick-config.cmake"
              "${PROJECT_BINARY_DIR}/package/twintick-config-version.cmake"
              cmake/suite.cmake cmake/variant_flags.cmake cmake/variants.json
              cmake/write_identity.cmake
              cmake/gbench/benchmark-config.cmake cmake/gbench/benchmark-config-version.cmake
              cmake/gbench/benchmark_targets.cmake cmake/gbench/benchmark_suites.cmake
              cmake/gbench/empty.cpp
        DESTINATION lib/cmake/twintick)
