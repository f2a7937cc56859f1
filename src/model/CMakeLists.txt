twintick_library(model_write SOURCES json_write.cpp LINK twintick_json)

# The reader throws, and only the native programs and the core module need it.
if(TWINTICK_VARIANT MATCHES "^(native|plain)$")
  twintick_library(model
    SOURCES json_field.cpp json_read.cpp results_read.cpp results_write.cpp
    LINK twintick_model_write twintick_text)
endif()
