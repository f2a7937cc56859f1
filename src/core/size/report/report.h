#pragma once

#include <string>
#include <vector>

#include "core/report/report.h"
#include "core/report/sections/sections.h"
#include "core/size/account.h"

namespace twintick::size {

/// The format is "table", "md", "csv", "json", or "view" for the page. It has failed if a column
/// exceeds the margin.
report::Report render(const Account& account, const report::Options& options);

// What the formats are made of.

/// The totals, the rows, the causes and the notes; or the answer to `--why`.
std::vector<report::Section> sections_of(const Account& account, bool verbose);
/// What a reader must know of how the figures came about.
std::vector<std::string> notes_of(const Account& account);
/// One sentence for each column, if there is a margin.
std::vector<report::Item> verdicts_of(const Account& account);

/// "grew", "shrank", "came", "went" or "same".
std::string_view movement_of(const Amount& bytes);
/// "+1.20 kB".
std::string signed_text(Bytes change);
std::string size_text(Bytes bytes);
/// Of all the bytes of the column's new side, from 0 to 1.
double share_of(Bytes bytes, const SizeColumn& column);
std::string share_text(Bytes bytes, const SizeColumn& column);
/// Options that try a finding's remedy; may be empty.
std::string trial_of(const Finding& finding, const SizeColumn& column);

std::string write_csv(const Account& account);
std::string write_json(const Account& account);
std::string write_view(const Account& account, bool verbose);

}  // namespace twintick::size
