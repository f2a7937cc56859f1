#include "core/size/report/report.h"

#include "core/report/text/markdown.h"
#include "core/report/text/terminal.h"
#include "core/report/text/unicode.h"
#include "text/format.h"

namespace twintick::size {

std::string_view movement_of(const Amount& bytes) {
  if (bytes.change() == 0) {
    return "same";
  }
  if (bytes.before == 0 || bytes.after == 0) {
    return bytes.before == 0 ? "came" : "went";
  }
  return bytes.change() > 0 ? "grew" : "shrank";
}

std::string size_text(Bytes bytes) {
  return report::bytes_text(static_cast<double>(bytes));
}

std::string signed_text(Bytes change) {
  return (change > 0 ? "+" : "") + size_text(change);
}

double share_of(Bytes bytes, const SizeColumn& column) {
  const Bytes total = column.totals.raw.after;
  return total == 0 ? 0 : static_cast<double>(bytes) / static_cast<double>(total);
}

std::string share_text(Bytes bytes, const SizeColumn& column) {
  return text::format("{:.1f}%", 100 * share_of(bytes, column));
}

std::string trial_of(const Finding& finding, const SizeColumn& column) {
  const std::string_view words = finding.cause->trial;
  if (words.empty() || column.shipment->files.front().role != ShippedFile::Role::Wasm) {
    return "";
  }
  return text::format("--targets wasm --build usual= --build 'trial={}'", words);
}

report::Report render(const Account& account, const report::Options& options) {
  const std::string& format = options.format;
  report::Report result;
  if (format == "csv") {
    result.text = write_csv(account);
    // That format has no place for them.
    for (const std::string& note : notes_of(account)) {
      result.diagnostics += "note: " + report::printable(note) + '\n';
    }
  } else if (format == "json") {
    result.text = write_json(account);
  } else if (format == "view") {
    result.text = write_view(account, options.verbose);
  } else {
    const std::vector<report::Section> sections = sections_of(account, options.verbose);
    result.text = format == "md" ? report::lay_out_as_markdown(sections)
                                 : report::lay_out_for_terminal(sections, options.terminal);
  }
  for (const report::Item& verdict : verdicts_of(account)) {
    if (verdict.tone == report::Tone::Bad) {
      result.failed = true;
      result.diagnostics += report::printable(verdict.text) + '\n';
    }
  }
  return result;
}

}  // namespace twintick::size
