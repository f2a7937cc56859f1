twintick_library(api SOURCES benchmark.cpp registry.cpp)
target_include_directories(twintick_api PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
