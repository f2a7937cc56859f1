if(TWINTICK_VARIANT MATCHES "^(native|plain)$")
  twintick_library(classic SOURCES bits.cpp ffis.cpp yield.cpp LINK twintick_report twintick_text)
  # The three files use the same names.
  set_target_properties(twintick_classic PROPERTIES UNITY_BUILD OFF)
endif()
