#include "core/history/report/report.h"

#include <algorithm>
#include <array>

#include "core/report/text/markdown.h"
#include "core/report/text/terminal.h"
#include "core/report/text/unicode.h"
#include "text/format.h"

namespace twintick::history {

std::string_view name_of(Basis basis) {
  constexpr std::array names{"measured", "same_build", "inferred", "untried", "gap", "absent"};
  return names.at(static_cast<std::size_t>(basis));
}

std::string_view name_of(Finding::Kind kind) {
  return kind == Finding::Kind::Step ? "step" : "drift";
}

std::string commit_text(const Line& line, std::size_t commit) {
  return report::joined({line.name(commit), line.commits()[commit].subject}, " ");
}

std::string place_text(const Line& line, const Finding& finding) {
  const auto [first, last] = finding.ends;
  if (finding.kind == Finding::Kind::Drift) {
    return text::format("{}..{}, {}", line.name(first), line.name(last),
                        report::counted(last - first, "commit"));
  }
  std::string place = commit_text(line, last);
  if (last > first + 1) {
    place += text::format(" (or in the gap of {} before it)",
                          report::counted(last - first - 1, "commit"));
  }
  return place + (finding.link.row->other_work ? " (its checksum or inputs changed too)" : "");
}

std::optional<double> figure_of(const Side* side, std::string_view name) {
  if (side == nullptr) {
    return std::nullopt;
  }
  const auto found = std::ranges::find(side->figures, name, &model::BuildFigure::name);
  return found == side->figures.end() ? std::nullopt : std::optional(found->value);
}

report::Report render(const Account& account, const report::Options& options) {
  const std::string& format = options.format;
  if (format == "csv") {
    // That format has no place for notes.
    const auto line = [](const std::string& note) {
      return "note: " + report::printable(note) + '\n';
    };
    return {write_csv(account), false, report::listed(account.notes, line, "")};
  }
  if (format == "json" || format == "view") {
    return {format == "json" ? write_json(account) : write_view(account)};
  }
  const std::vector<report::Section> sections = sections_of(account, options.verbose);
  return {format == "md" ? report::lay_out_as_markdown(sections)
                         : report::lay_out_for_terminal(sections, options.terminal)};
}

}  // namespace twintick::history
