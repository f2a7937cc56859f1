#include "core/history/report/report.h"
#include "core/history/rows.h"
#include "core/report/text/csv_line.h"

namespace twintick::history {

std::string write_csv(const Account& account) {
  report::CsvLine head;
  head.add("commit,benchmark,target,ratio,ratio_low,ratio_high,finding,basis");
  for (const std::string_view name : kept_figures) {
    head.add(name);
  }
  std::string text = head.add("subject,reason").end();
  for (std::size_t commit = 0; commit < account.line.size(); ++commit) {
    const auto& [hash, subject] = account.line.commits()[commit];
    for (const Series& series : account.series) {
      const Entry& entry = series.entries[commit];
      const Point& point = series.curve.points[commit];
      if (entry.basis == Basis::Absent || entry.basis == Basis::Untried) {
        continue;
      }
      report::CsvLine line;
      line.text(hash).text(series.curve.benchmark).text(series.curve.target).ratio(entry.ratio);
      line.add(entry.finding ? name_of(series.findings[*entry.finding].kind) : "");
      line.add(name_of(entry.basis));
      for (const std::string_view name : kept_figures) {
        line.number(figure_of(point.side, name));
      }
      text += line.text(subject).text(point.failure).end();
    }
  }
  return text;
}

}  // namespace twintick::history
