#include <algorithm>

#include "core/size/report/report.h"
#include "text/format.h"

namespace twintick::size {
namespace {

/// How to get more names, or empty.
std::string advice_on(const ShippedFile& file, const Shipment& shipment, model::Grouping by) {
  const bool is_wasm = file.role == ShippedFile::Role::Wasm;
  if (file.naming == ShippedFile::Naming::Unlike) {
    return text::format(
        "{} has other code than its twin with names, so only its sections are shown.", file.name);
  }
  if (file.naming == ShippedFile::Naming::Nameless) {
    return text::format(
        "{} has no names, so only its sections are shown. Give twintick the sources, or {} and "
        "pass that file as --names.",
        file.name,
        is_wasm ? "link it once more with --profiling-funcs" : "keep it as it is before strip");
  }
  if (shipment.from_sources || by == model::Grouping::Section) {
    return "";
  }
  if (file.sources.empty() && by != model::Grouping::Function) {
    return text::format(
        "{} does not say where its functions come from, so libraries are told by names alone, and "
        "\"own code\" is all the rest. Build it with -g, or link it with -Wl,-Map=FILE and pass "
        "that as --names.",
        file.name);
  }
  if (is_wasm && std::ranges::count(file.pieces, Piece::Kind::Data, &Piece::kind) == 0) {
    return text::format(
        "The data of {} has no names. Link it with -Wl,-Map=FILE, and pass that as --names.",
        file.name);
  }
  return "";
}

}  // namespace

std::vector<std::string> notes_of(const Account& account) {
  std::vector<std::string> notes;
  const auto add = [&](const std::string& note) {
    if (!note.empty() && std::ranges::count(notes, note) == 0) {
      notes.push_back(note);
    }
  };
  for (const SizeColumn& column : account.columns) {
    for (const Shipment* side : {column.old_side, column.shipment}) {
      for (const ShippedFile& file : files_of(side)) {
        add(file.is_program() ? advice_on(file, *side, column.by) : "");
      }
    }
  }
  const model::Grouping by = account.request.by;
  const auto has_module = [](const SizeColumn& column) {
    return column.is_named && column.shipment->files.front().role == ShippedFile::Role::Wasm;
  };
  if ((by == model::Grouping::File || by == model::Grouping::Library) &&
      std::ranges::any_of(account.columns, has_module)) {
    add("Inlined code counts for its caller. An optimised wasm link inlines each function that has "
        "one caller, also across files and libraries.");
  }
  if (const auto quality = account.request.brotli_quality.value_or(11); quality < 11) {
    add(text::format("Brotli is at quality {}; --brotli 11 compresses more, and takes longer.",
                     quality));
  }
  return notes;
}

std::vector<report::Item> verdicts_of(const Account& account) {
  std::vector<report::Item> items;
  if (!account.request.margin || !account.is_difference()) {
    return items;
  }
  for (const SizeColumn& column : account.columns) {
    const Amount& gzip = column.totals.gzip;
    const double percent =
        100 * static_cast<double>(gzip.change()) / static_cast<double>(gzip.before);
    items.push_back(
        {.text = text::format("{} {}: under gzip its size changes by {} ({:+.2f}%), and "
                              "--size-margin is {:g}%.",
                              column.name(), column.exceeds_margin ? "fails the gate" : "passes",
                              signed_text(gzip.change()), percent, 100 * *account.request.margin),
         .tone = column.exceeds_margin ? report::Tone::Bad : report::Tone::Good});
  }
  return items;
}

}  // namespace twintick::size
