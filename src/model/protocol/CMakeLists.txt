twintick_library(protocol SOURCES agent_side.cpp LINK twintick_model_write)
