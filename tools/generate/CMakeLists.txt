add_executable(shapes shapes.cpp)
target_link_libraries(shapes PRIVATE twintick_core)
target_compile_options(shapes PRIVATE ${TWINTICK_WARNINGS} -O0)
