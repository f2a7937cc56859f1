#include "core/size/account.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <tuple>
#include <utility>

#include "model/input_error.h"
#include "text/format.h"

namespace twintick::size {
namespace {

using model::Grouping;
using Side = Bytes Amount::*;

/// Less is no cause worth a remedy.
constexpr Bytes least_finding = 256;

/// Two builds may call their one module, or their one script, differently.
std::string name_beside(const ShippedFile& file, const Shipment& own, const Shipment& other) {
  const auto count = [&](const Shipment& side) {
    return std::ranges::count(side.files, file.role, &ShippedFile::role);
  };
  const bool is_only = file.role != ShippedFile::Role::Data && count(own) == 1 && count(other) == 1;
  return is_only ? std::ranges::find(other.files, file.role, &ShippedFile::role)->name : file.name;
}

/// Empty if no file shows the cause. `shipment` may be null.
std::string sign_of(const Cause& cause, const Shipment* shipment, bool scripts_only = false) {
  for (const ShippedFile& file : files_of(shipment)) {
    const std::string word = scripts_only && file.is_program() ? "" : mention_of(cause, file);
    if (!word.empty()) {
      return text::format("{} in {}", word, file.name);
    }
    if (&cause == &cause_with("debugging") && !scripts_only && file.stripped_bytes > 0) {
      return text::format("the link of {} leaves {} bytes of them, which are not counted",
                          file.name, file.stripped_bytes);
    }
  }
  return "";
}

bool came_or_went(const Cause& cause, const SizeColumn& column, bool scripts_only = false) {
  return column.old_side != nullptr && sign_of(cause, column.old_side, scripts_only).empty() !=
                                           sign_of(cause, column.shipment, scripts_only).empty();
}

void add_sides(SizeColumn& column) {
  using Key = std::tuple<std::string, std::string, std::string, std::string, const Cause*>;
  std::map<Key, std::size_t> positions;
  const auto add_file = [&](const ShippedFile& file, const std::string& name, Side side) {
    auto listed = std::ranges::find(column.files, name, &FileTotals::name);
    listed = listed == column.files.end() ? column.files.insert(listed, {name, {}}) : listed;
    for (Totals* totals : {&column.totals, &listed->totals}) {
      totals->raw.*side += file.bytes;
      totals->gzip.*side += file.gzip_bytes;
      totals->brotli.*side += file.brotli_bytes;
    }
    for (Part& part : parts_of(file)) {
      if (!file.is_program()) {
        part.function = part.file = part.section = name;
      }
      const auto [found, added] = positions.try_emplace(
          {part.function, part.file, part.library, part.section, part.cause}, positions.size());
      const Bytes bytes = std::exchange(part.bytes, 0);
      const std::uint32_t count = std::exchange(part.count, 0);
      Entry& entry = added ? column.entries.emplace_back(Entry{std::move(part), {}})
                           : column.entries[found->second];
      entry.bytes.*side += bytes;
      entry.part.count += side == &Amount::after ? count : 0;
    }
  };
  for (const ShippedFile& file : column.shipment->files) {
    add_file(file, file.name, &Amount::after);
  }
  for (const ShippedFile& file : files_of(column.old_side)) {
    add_file(file, name_beside(file, *column.old_side, *column.shipment), &Amount::before);
  }
}

/// A throw needs the runtime's type information. That is its only use in a program that has no
/// such information of its own, and no dynamic_cast.
void blame_exceptions(SizeColumn& column) {
  const Cause* types = &cause_with("type_information");
  const Cause* exceptions = &cause_with("exceptions");
  bool throws = false;
  for (const auto& [part, bytes] : column.entries) {
    if (part.cause == types && (!part.is_runtime || part.function == "__dynamic_cast")) {
      return;
    }
    throws = throws || (part.cause == exceptions && part.function.starts_with("typeinfo"));
  }
  for (auto& [part, bytes] : column.entries) {
    part.cause = throws && part.cause == types ? exceptions : part.cause;
  }
}

/// Some causes have no bytes of their own, but a change that comes with one is put down to it.
void blame_changes(SizeColumn& column) {
  const auto causes = all_causes();
  // The file system is the last of those that a script shows, and by far the largest.
  const auto of_script = std::find_if(causes.rbegin(), causes.rend(), [&](const Cause& cause) {
    return came_or_went(cause, column, true);
  });
  const bool asyncified = came_or_went(cause_with("asyncify"), column);
  const bool came = !sign_of(cause_with("asyncify"), column.shipment).empty();
  for (auto& [part, bytes] : column.entries) {
    if (part.library == script_library && of_script != causes.rend()) {
      part.cause = &*of_script;
    } else if (asyncified && part.is_code && part.cause == nullptr && bytes.before > 0 &&
               bytes.after > 0 && (came ? bytes.change() > 0 : bytes.change() < 0)) {
      part.cause = &cause_with("asyncify");
    }
  }
}

/// `name_of` gives the row of an entry, or nothing to leave it out.
template <typename NameOf>
std::vector<SizeRow> rows_of(const SizeColumn& column, NameOf name_of) {
  struct Sum {
    SizeRow row;
    std::map<const Cause*, Bytes> by_cause;
  };
  std::map<std::string, Sum> sums;
  for (const Entry& entry : column.entries) {
    if (const std::string name = name_of(entry); !name.empty()) {
      Sum& sum = sums[name];
      sum.row.bytes += entry.bytes;
      sum.row.count += entry.part.count;
      sum.by_cause[entry.part.cause] += entry.bytes.change();
    }
  }
  std::vector<SizeRow> rows;
  for (auto& [name, sum] : sums) {
    Bytes moved = 0;
    for (const auto& [cause, change] : sum.by_cause) {
      moved += std::abs(change);
    }
    for (const auto& [cause, change] : sum.by_cause) {
      const bool explains = 2 * std::abs(change) > moved || sum.by_cause.size() == 1;
      sum.row.cause = explains ? cause : sum.row.cause;
    }
    sum.row.name = name;
    rows.push_back(std::move(sum.row));
  }
  std::ranges::stable_sort(
      rows, [](const SizeRow& a, const SizeRow& b) { return a.bytes.precedes(b.bytes); });
  return rows;
}

/// One use of a stream brings hundreds of functions, which would bury the rest of a difference.
std::vector<SizeRow> with_causes_folded(const SizeColumn& column) {
  const auto group_of = [](const SizeRow& row) {
    const bool whole = row.bytes.before == 0 || row.bytes.after == 0;
    return std::pair(whole && row.cause != &cause_with("large_table") ? row.cause : nullptr,
                     row.bytes.after > 0);
  };
  std::map<std::pair<const Cause*, bool>, std::vector<std::string_view>> groups;
  for (const SizeRow& row : column.rows) {
    groups[group_of(row)].push_back(row.name);
  }
  std::map<std::string_view, std::string> folded;
  for (const auto& [group, names] : groups) {
    for (const std::string_view name : names) {
      const bool folds = group.first != nullptr && names.size() > 1;
      folded[name] = folds ? text::format("({})", group.first->title) : std::string(name);
    }
  }
  return rows_of(column, [&](const Entry& entry) { return folded.at(entry.part.function); });
}

void add_findings(SizeColumn& column) {
  for (const Cause& cause : all_causes()) {
    const auto function_of = [&](const Entry& entry) {
      return entry.part.cause == &cause ? entry.part.function : "";
    };
    Finding finding{&cause, {}, rows_of(column, function_of), {}};
    for (const SizeRow& row : finding.rows) {
      finding.bytes += row.bytes;
    }
    const std::string now = sign_of(cause, column.shipment);
    const std::string then = sign_of(cause, column.old_side);
    if (now.empty() != then.empty()) {
      finding.went = now.empty();
      finding.sign = finding.went ? "no longer " + then : now;
    }
    if (std::abs(finding.bytes.change()) >= least_finding || !finding.sign.empty()) {
      column.findings.push_back(std::move(finding));
    }
  }
  std::ranges::stable_sort(column.findings, [](const Finding& a, const Finding& b) {
    return a.bytes.precedes(b.bytes);
  });
}

bool has_names(const Shipment* shipment) {
  return shipment == nullptr || std::ranges::any_of(shipment->files, [](const ShippedFile& file) {
           return file.is_program() && file.naming == ShippedFile::Naming::Named;
         });
}

void fill(SizeColumn& column, const model::SizeRequest& request, bool verbose) {
  constexpr std::array labels{&Part::function, &Part::file, &Part::library, &Part::section};
  column.is_named = has_names(column.shipment) && has_names(column.old_side);
  column.by = column.is_named ? request.by : Grouping::Section;
  add_sides(column);
  blame_exceptions(column);
  blame_changes(column);
  const auto label = labels.at(static_cast<std::size_t>(column.by));
  column.rows = rows_of(column, [&](const Entry& entry) { return entry.part.*label; });
  if (column.old_side != nullptr && column.by == Grouping::Function && !verbose) {
    column.rows = with_causes_folded(column);
  }
  add_findings(column);
  // Beside a side without names, every function would seem to have come or gone.
  std::erase_if(column.findings, [&](const Finding& finding) {
    return !column.is_named && column.old_side != nullptr &&
           finding.cause != &cause_with("debugging");
  });
  for (const Entry& entry : column.entries) {
    column.unattributed += entry.part.unattributed ? entry.bytes.after : 0;
  }
  if (!request.why.empty()) {
    column.retention = retention_in(*column.shipment, request.why);
  }
  const Amount& gzip = column.totals.gzip;
  column.exceeds_margin = column.old_side != nullptr && request.margin &&
                          model::grew_past(static_cast<double>(gzip.before),
                                           static_cast<double>(gzip.after), *request.margin);
}

}  // namespace

bool Amount::precedes(const Amount& other) const {
  return std::pair(std::abs(change()), after) > std::pair(std::abs(other.change()), other.after);
}

std::string SizeColumn::name() const {
  return shipment->target + (shipment->build.empty() ? "" : '/' + shipment->build);
}

std::uint32_t brotli_quality(Bytes largest_file) {
  return largest_file <= 1'500'000 ? 11 : 9;
}

Account account_for(std::span<const Shipment> shipments, const model::SizeRequest& request,
                    bool verbose) {
  Account account{request, {}};
  const Shipment* old_side = nullptr;
  for (const Shipment& shipment : shipments) {
    if (!shipment.is_old) {
      fill(account.columns.emplace_back(SizeColumn{&shipment, old_side}), request, verbose);
    }
    old_side = shipment.is_old ? &shipment : nullptr;
  }
  const auto has_match = [](const SizeColumn& column) {
    return !column.retention || column.retention->matches > 0;
  };
  if (std::ranges::none_of(account.columns, has_match)) {
    throw model::InputError(text::format(
        "--why '{}': {}", request.why,
        has_names(&shipments.back())
            ? "no function has a match; it may have been inlined, or be in a shared library"
            : "the file has no names; link it with --profiling-funcs, or without -s"));
  }
  return account;
}

}  // namespace twintick::size
