# Results files are a library of their own, which the runner neither compiles nor links.
file(GLOB file_sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" results_*.cpp)
twintick_sources_in(sources . json protocol)
list(REMOVE_ITEM sources ${file_sources})
twintick_library(model SOURCES ${sources})
target_link_libraries(twintick_model PRIVATE twintick_rapidjson)

if(TWINTICK_HAS_CORE)
  twintick_library(results_file SOURCES ${file_sources} LINK twintick_model)
endif()
