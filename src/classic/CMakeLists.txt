if(TWINTICK_VARIANT MATCHES "^(native|plain)$")
  twintick_library(classic SOURCES bits.cpp ffis.cpp yield.cpp LINK twintick_report twintick_text)
endif()
