if(TWINTICK_VARIANT MATCHES "^(native|plain)$")
  twintick_library(schedule SOURCES ledger.cpp schedule.cpp schedule_tasks.cpp selection.cpp
                   LINK twintick_analysis twintick_text)
endif()
