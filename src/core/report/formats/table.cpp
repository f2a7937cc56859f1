#include <algorithm>

#include "core/report/formats/formats.h"
#include "core/report/text/terminal.h"
#include "core/report/text/unicode.h"
#include "text/format.h"

// A terminal shows the end of what was printed, so the answer comes last.

namespace twintick::report {
namespace {

using analysis::Analysis;

/// The same for every terminal and for pipes, so that they all say the same.
constexpr std::size_t screen_lines = 40;

std::size_t count_lines(const std::vector<Section>& sections) {
  return static_cast<std::size_t>(std::ranges::count(lay_out_for_terminal(sections, {}), '\n'));
}

void append(std::vector<Section>& sections, const std::vector<Section>& more) {
  sections.insert(sections.end(), more.begin(), more.end());
}

/// Those that must be seen, and of the useful ones as many as `room` has lines for.
std::vector<Section> selected(std::vector<Section> details, std::size_t room) {
  std::erase_if(details, [](const Section& s) { return s.weight == Weight::Background; });
  for (const Section& section : details) {
    room -= section.weight == Weight::Essential ? std::min(room, count_lines({section}) + 1) : 0;
  }
  std::vector<Section> kept;
  for (Section& section : details) {
    const std::size_t lines = section.weight == Weight::Useful ? count_lines({section}) + 1 : 0;
    if (lines <= room) {
      room -= lines;
      kept.push_back(std::move(section));
    }
  }
  return kept;
}

std::vector<Section> verbose_report(const Analysis& analysis, const Scale& scale) {
  std::vector<Section> sections{gate_section(analysis), targets_section(*analysis.results),
                                provenance_section(*analysis.results)};
  append(sections, detail_sections(analysis, scale));
  append(sections, answer_sections(analysis, Length::Whole));
  sections.push_back(warnings_section(analysis, Length::Whole));
  return without_empty(std::move(sections));
}

std::vector<Section> brief_report(const Analysis& analysis, const Scale& scale) {
  Section setting = targets_in_brief(*analysis.results);
  std::ranges::move(provenance_section(*analysis.results).items, std::back_inserter(setting.items));
  std::vector<Section> sections = without_empty({gate_section(analysis), std::move(setting)});

  std::vector<Section> ending = answer_sections(analysis, Length::Brief);
  Section& last = ending.emplace_back(warnings_section(analysis, Length::Brief));
  const bool has_skips = std::ranges::any_of(analysis.cells, [](const analysis::Cell& cell) {
    return cell.status == model::Status::Skipped && cell.measurement != nullptr;
  });
  last.items.push_back(
      {.text = text::format("Add --verbose for {}.",
                            joined({last.items.empty() ? "" : "remedies",
                                    has_skips && !analysis.results->comparison ? "skips" : "",
                                    "clocks, sizes and the other details"},
                                   ", ")),
       .tone = Tone::Faint});

  const std::size_t taken = count_lines(sections) + count_lines(ending) + 1;
  append(sections,
         selected(detail_sections(analysis, scale), screen_lines - std::min(screen_lines, taken)));
  append(sections, ending);
  return sections;
}

/// Never wrapped, since scripts read the commit from the last line.
std::string bisection_text(const model::Results& results) {
  if (!results.comparison || !results.comparison->bisection) {
    return "";
  }
  const model::BisectionEnding& ending = *results.comparison->bisection;
  const bool found = ending.outcome == model::BisectionEnding::Outcome::Found;
  std::string text = '\n' + printable(ending.message) + '\n';
  for (const model::Commit& commit : ending.commits) {
    text += (found ? "" : "  ") + printable(commit.hash + ' ' + commit.subject) + '\n';
  }
  return text;
}

}  // namespace

std::string write_table(const Analysis& analysis, const Style& style) {
  return lay_out_for_terminal(
             (style.verbose ? verbose_report : brief_report)(analysis, style.scale),
             style.terminal) +
         bisection_text(*analysis.results);
}

}  // namespace twintick::report
