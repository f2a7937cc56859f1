# twintick_core is options, schedule, analysis and reports. It has no platform and no clock.

function(core_library folder)
  twintick_sources_in(sources ${folder})
  twintick_library(${folder} SOURCES ${sources} ${ARGN})
endfunction()

core_library(analysis LINK twintick_model twintick_text)
core_library(explain COLD LINK twintick_analysis)
core_library(schedule COLD LINK twintick_explain)
core_library(report COLD LINK twintick_explain twintick_results_file)
core_library(options COLD LINK twintick_report twintick_schedule twintick_cli11)
target_compile_definitions(twintick_options PRIVATE TWINTICK_VERSION="${PROJECT_VERSION}")

# CLI11 takes longer to compile than all the rest of its folder.
set_property(SOURCE options/flags.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)

add_library(twintick_core INTERFACE)
target_link_libraries(twintick_core INTERFACE twintick_options)

if(EMSCRIPTEN)
  twintick_sources_in(sources module)
  add_executable(core ${sources})
  target_compile_options(core PRIVATE ${TWINTICK_WARNINGS} -Oz)
  target_link_libraries(core PRIVATE twintick_core embind)
  # From -O2 on, Binaryen would spend longer on this link than the compiler on any file.
  target_link_options(core PRIVATE ${TWINTICK_MODULE_OPTIONS} -O1 -sSTACK_SIZE=1MB -sFILESYSTEM=0
                                   --no-entry)
endif()

if(EMSCRIPTEN)
  # Clang registers the destructors of CLI11's constant strings with a signature that traps at exit.
  target_compile_options(twintick_options PRIVATE -fno-c++-static-destructors)
endif()
