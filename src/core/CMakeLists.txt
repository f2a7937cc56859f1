# twintick_core is options, schedule, analysis and reports. It has no platform and no clock.

function(core_library folder)
  twintick_sources_in(sources ${folder})
  twintick_library(${folder} SOURCES ${sources} LINK ${ARGN})
endfunction()

core_library(analysis twintick_model twintick_text)
core_library(schedule twintick_analysis)
core_library(report twintick_analysis twintick_results_file)
core_library(options twintick_report twintick_schedule twintick_cli11)
target_compile_definitions(twintick_options PRIVATE TWINTICK_VERSION="${PROJECT_VERSION}")
# Parsing a command line needs no speed, and optimising CLI11 triples its build time.
set_property(SOURCE options/flags.cpp PROPERTY COMPILE_OPTIONS -O1)

add_library(twintick_core INTERFACE)
target_link_libraries(twintick_core INTERFACE twintick_options)

if(EMSCRIPTEN)
  twintick_sources_in(sources module)
  add_executable(core ${sources})
  target_compile_options(core PRIVATE ${TWINTICK_WARNINGS} -O1)
  target_link_libraries(core PRIVATE twintick_core embind)
  target_link_options(core PRIVATE ${TWINTICK_MODULE_OPTIONS} -O2 -sSTACK_SIZE=1MB -sFILESYSTEM=0
                                   --no-entry)
endif()
