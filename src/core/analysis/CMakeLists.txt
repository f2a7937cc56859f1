if(TWINTICK_VARIANT MATCHES "^(native|plain)$")
  twintick_library(analysis
    SOURCES analysis.cpp checksums.cpp gate.cpp logarithm.cpp order.cpp rank_tests.cpp ratio.cpp
      shape.cpp summary.cpp sweeps.cpp verdicts.cpp warnings.cpp
    LINK twintick_text)
endif()
