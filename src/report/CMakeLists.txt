if(TWINTICK_VARIANT MATCHES "^(native|plain)$")
  twintick_library(report SOURCES percentile_block.cpp LINK twintick_text)
endif()
