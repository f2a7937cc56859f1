twintick_library(text SOURCES format.cpp LINK twintick_fmt)
