# find_package(benchmark) gets twintick through this file. It is installed beside twintick's own, where
# no search for that name looks, so only -Dbenchmark_DIR=PREFIX/lib/cmake/twintick leads here.

include("${CMAKE_CURRENT_LIST_DIR}/benchmark_targets.cmake")
twintick_provide_benchmark()
twintick_state_benchmark_minimum("${benchmark_FIND_VERSION}")
