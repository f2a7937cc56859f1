#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/history/account.h"
#include "core/report/report.h"
#include "core/report/sections/sections.h"

namespace twintick::history {

/// The format is "table", "md", "csv", "json", or "view" for the page.
report::Report render(const Account& account, const report::Options& options);

// What the formats are made of.

/// The findings, where each curve stands, the gaps and the notes; if `verbose`, every point too.
std::vector<report::Section> sections_of(const Account& account, bool verbose);
/// One line of the file, as a table.
report::Section comparison_section(const Account& account, const Record& record);

std::string_view name_of(Basis basis);
std::string_view name_of(Finding::Kind kind);
/// Its short hash and its subject.
std::string commit_text(const Line& line, std::size_t commit);
/// The commit of a step, or the ends of a drift.
std::string place_text(const Line& line, const Finding& finding);
/// One of `kept_figures`; `side` may be null.
std::optional<double> figure_of(const Side* side, std::string_view name);

std::string write_csv(const Account& account);
std::string write_json(const Account& account);
std::string write_view(const Account& account);

}  // namespace twintick::history
