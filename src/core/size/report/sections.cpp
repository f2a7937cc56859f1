#include <algorithm>
#include <array>
#include <map>

#include "core/report/text/unicode.h"
#include "core/size/fields.h"
#include "core/size/names.h"
#include "core/size/report/report.h"
#include "model/names.h"
#include "text/format.h"

namespace twintick::size {
namespace {

using report::Align;
using report::Item;
using report::Row;
using report::Section;
using report::Table;

/// Without `--verbose`.
constexpr std::size_t most_rows = 20;
constexpr std::size_t most_chains = 5;

std::string growth_text(const Amount& bytes) {
  if (bytes.change() == 0 || bytes.before == 0) {
    return signed_text(bytes.change());
  }
  const double ratio = static_cast<double>(bytes.after) / static_cast<double>(bytes.before);
  const std::string percent = report::change_text(ratio);
  return signed_text(bytes.change()) + (percent.empty() ? "" : " (" + percent + ')');
}

/// "1,234,567".
std::string exact_text(Bytes bytes) {
  std::string digits = std::to_string(bytes);
  for (std::size_t end = digits.size(); end > 3; end -= 3) {
    digits.insert(end - 3, 1, ',');
  }
  return digits;
}

Section totals_section(const Account& account) {
  const bool difference = account.is_difference();
  Table table{{{"target"}, {"file"}}, {}, 2};
  for (const char* title : {"bytes", "gzip", "brotli"}) {
    table.columns.push_back({title, Align::Right});
    if (difference) {
      table.columns.push_back({text::format("{} change", title), Align::Right});
    }
  }
  for (const SizeColumn& column : account.columns) {
    std::vector<FileTotals> files = column.files;
    if (files.size() > 1) {
      table.tones[{table.rows.size() + files.size(), 1}] = report::Tone::Strong;
      files.push_back({"(total)", column.totals});
    }
    for (const auto& [name, totals] : files) {
      Row& row = table.rows.emplace_back(Row{column.name(), name});
      for (const Amount& bytes : {totals.raw, totals.gzip, totals.brotli}) {
        row.push_back(exact_text(bytes.after));
        if (difference) {
          row.push_back(growth_text(bytes));
        }
      }
    }
  }
  return {difference ? "Change of what ships" : "What ships", {table}, verdicts_of(account)};
}

std::string cause_text(const Cause* cause) {
  return cause == nullptr ? "" : std::string(cause->title);
}

/// Empty unless several symbols are folded into the row.
std::string count_text(const SizeRow& row, const SizeColumn& column) {
  const bool folded = column.by == model::Grouping::Function && row.count > 1;
  return folded ? text::format("×{}", row.count) : "";
}

std::string rest_text(std::size_t rows) {
  return text::format("({} more; see --verbose)", rows);
}

/// The names that are shown, by their largest share of any column.
std::vector<std::string_view> leading_names(const Account& account) {
  std::map<std::string_view, double> shares;
  for (const SizeColumn& column : account.columns) {
    for (const SizeRow& row : column.rows) {
      shares[row.name] = std::max(shares[row.name], share_of(row.bytes.after, column));
    }
  }
  std::vector<std::pair<std::string_view, double>> sorted(shares.begin(), shares.end());
  std::ranges::stable_sort(sorted, std::greater(), [](const auto& each) { return each.second; });
  std::vector<std::string_view> names(sorted.size());
  std::ranges::transform(sorted, names.begin(), [](const auto& each) { return each.first; });
  return names;
}

Section side_by_side_section(const Account& account, bool verbose) {
  std::vector<std::string_view> names = leading_names(account);
  const std::size_t hidden = verbose ? 0 : names.size() - std::min(names.size(), most_rows);
  names.resize(names.size() - hidden);
  const auto by = std::ranges::min_element(account.columns, {}, &SizeColumn::by)->by;
  Table table{{{std::string(model::name_of(by))}}, {}};
  std::map<std::string_view, std::size_t> positions;
  for (const std::string_view name : names) {
    positions.emplace(name, table.rows.size());
    table.rows.push_back({std::string(name)});
  }
  table.rows.push_back({rest_text(hidden)});
  std::vector<const Cause*> causes(table.rows.size());
  Section section{text::format("Bytes by {}", model::name_of(by))};
  for (const SizeColumn& column : account.columns) {
    table.columns.insert(table.columns.end(),
                         {{column.name(), Align::Right}, {"share", Align::Right}});
    std::vector<SizeRow> cells(table.rows.size());
    for (const SizeRow& row : column.rows) {
      if (const auto found = positions.find(row.name); found != positions.end()) {
        cells[found->second] = row;
        causes[found->second] = row.cause == nullptr ? causes[found->second] : row.cause;
      } else {
        cells.back().bytes += row.bytes;
      }
    }
    for (std::size_t at = 0; at < cells.size(); ++at) {
      const Bytes bytes = cells[at].bytes.after;
      const std::string count = count_text(cells[at], column);
      table.rows[at].push_back(bytes == 0 ? "" : report::joined({count, size_text(bytes)}, "  "));
      table.rows[at].push_back(bytes == 0 ? "" : share_text(bytes, column));
    }
    section.items.push_back(
        {.text = text::format("{}: {} of the bytes have a name.", column.name(),
                              share_text(column.totals.raw.after - column.unattributed, column)),
         .tone = report::Tone::Faint});
  }
  table.columns.push_back({"cause", Align::Text});
  for (std::size_t at = 0; at < causes.size(); ++at) {
    table.rows[at].push_back(cause_text(causes[at]));
  }
  table.rows.resize(table.rows.size() - (hidden == 0 ? 1 : 0));
  section.tables.push_back(std::move(table));
  return section;
}

Section changes_section(const SizeColumn& column, bool verbose) {
  Section section{text::format("{}: changes by {}", column.name(), model::name_of(column.by))};
  Table table{{{std::string(model::name_of(column.by))},
               {"old", Align::Right},
               {"new", Align::Right},
               {"change", Align::Right},
               {"how"},
               {"cause", Align::Text}},
              {}};
  Amount rest;
  std::size_t hidden = 0;
  const auto cells_of = [](std::string name, const Amount& bytes) {
    return Row{std::move(name), bytes.before == 0 ? "" : size_text(bytes.before),
               bytes.after == 0 ? "" : size_text(bytes.after), signed_text(bytes.change())};
  };
  for (const SizeRow& row : column.rows) {
    if (row.bytes.change() == 0) {
      break;
    }
    if (table.rows.size() == most_rows && !verbose) {
      rest += row.bytes;
      ++hidden;
      continue;
    }
    table.tones[{table.rows.size(), 3}] =
        row.bytes.change() > 0 ? report::Tone::Bad : report::Tone::Good;
    const std::string name = report::joined({row.name, count_text(row, column)}, " ");
    Row& cells = table.rows.emplace_back(cells_of(name, row.bytes));
    cells.insert(cells.end(), {std::string(movement_of(row.bytes)), cause_text(row.cause)});
  }
  if (hidden > 0) {
    table.rows.push_back(cells_of(rest_text(hidden), rest));
  }
  if (table.rows.empty()) {
    section.items.push_back({"No row has changed its size."});
  } else {
    section.tables.push_back(std::move(table));
  }
  return section;
}

Item finding_item(const Finding& finding, const SizeColumn& column) {
  constexpr std::size_t most_evidence = 3;
  const Cause& cause = *finding.cause;
  const auto amount = column.old_side == nullptr ? size_text : signed_text;
  std::vector<std::string> evidence{finding.sign};
  for (const SizeRow& row : finding.rows) {
    if (evidence.size() <= most_evidence && row.bytes.change() != 0) {
      evidence.push_back(text::format("{} ({})", row.name, amount(row.bytes.change())));
    }
  }
  Item item{text::format("{}: {}", column.name(), cause.title),
            {"Evidence: " + report::joined(evidence, ", ") + '.'}};
  const Bytes change = finding.bytes.change();
  if (change != 0) {
    item.text += ", " + amount(change);
    item.text += column.old_side == nullptr ? " (" + share_text(change, column) + ')' : "";
  }
  if (change < 0 || finding.went) {
    return item;
  }
  item.below.push_back(text::format("{} {}", cause.why, cause.remedy));
  if (const std::string trial = trial_of(finding, column); !trial.empty()) {
    item.below.push_back((column.shipment->from_sources ? "Try: " : "With the sources, try: ") +
                         trial);
  }
  return item;
}

Item chain_item(const Chain& chain, bool verbose) {
  constexpr std::array verbs{
      "the program starts at", "the file exports",        "start-up calls",          "which calls",
      "which refers to",       "which seems to refer to", "the function table holds"};
  const auto name_of = [&](const Link& link) {
    return verbose ? link.node->name : folded_name(link.node->name);
  };
  Item item{text::format("{} ({}) is kept because", name_of(chain.back()),
                         size_text(chain.back().node->bytes))};
  for (const Link& link : chain) {
    item.below.push_back(
        text::format("{} {}", verbs.at(static_cast<std::size_t>(link.kind)), name_of(link)));
  }
  return item;
}

Section why_section(const SizeColumn& column, const std::string& pattern, bool verbose) {
  const Retention& retention = column.retention.value();
  Section section{text::format("{}: what keeps {}", column.name(), pattern)};
  section.items.push_back(
      {text::format("Matches: {}, {} in all.", report::counted(retention.matches, "symbol"),
                    size_text(retention.bytes))});
  const std::size_t shown = std::min(retention.chains.size(), verbose ? SIZE_MAX : most_chains);
  for (std::size_t at = 0; at < shown; ++at) {
    section.items.push_back(chain_item(retention.chains[at], verbose));
  }
  if (shown < retention.chains.size()) {
    section.items.push_back({rest_text(retention.chains.size() - shown)});
  }
  if (!retention.unreached.empty()) {
    section.items.push_back({text::format(
        "No chain was found to {} of them, such as {}. A linker keeps what shares a "
        "section with code in use, unless it has -ffunction-sections and --gc-sections.",
        retention.unreached.size(), folded_name(retention.unreached.front()->name))});
  }
  return section;
}

}  // namespace

std::vector<Section> sections_of(const Account& account, bool verbose) {
  std::vector<Section> sections{totals_section(account)};
  Section causes{"Causes"};
  const bool asks_why = !account.request.why.empty();
  if (!account.is_difference() && !asks_why) {
    sections.push_back(side_by_side_section(account, verbose));
  }
  for (const SizeColumn& column : account.columns) {
    if (asks_why) {
      sections.push_back(why_section(column, account.request.why, verbose));
      continue;
    }
    if (account.is_difference()) {
      sections.push_back(changes_section(column, verbose));
    }
    for (const Finding& finding : column.findings) {
      causes.items.push_back(finding_item(finding, column));
    }
  }
  sections.push_back(std::move(causes));
  Section& notes =
      sections.emplace_back(Section{.title = "Notes", .weight = report::Weight::Useful});
  for (std::string& note : notes_of(account)) {
    notes.items.push_back({std::move(note)});
  }
  return report::without_empty(std::move(sections));
}

}  // namespace twintick::size
