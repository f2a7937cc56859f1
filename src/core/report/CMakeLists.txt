if(TWINTICK_VARIANT MATCHES "^(native|plain)$")
  twintick_library(report
    SOURCES csv.cpp derived_json.cpp figures.cpp gbench.cpp join.cpp json.cpp markdown.cpp percentile_block.cpp
      percentiles.cpp remarks.cpp report.cpp section_details.cpp section_targets.cpp
      section_times.cpp section_verdicts.cpp sections.cpp table.cpp unicode.cpp view.cpp
    LINK twintick_analysis twintick_model twintick_text)
endif()
