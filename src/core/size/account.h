#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/size/chains.h"
#include "core/size/parts.h"
#include "model/size_request.h"

// From shipments to what every format shows. A shipment by itself counts as a difference from
// nothing, so that there is one kind of row.

namespace twintick::size {

struct Amount {
  Bytes before = 0;
  Bytes after = 0;

  [[nodiscard]] Bytes change() const { return after - before; }
  /// For a difference the largest change first, and else the most bytes.
  [[nodiscard]] bool precedes(const Amount& other) const;

  Amount& operator+=(const Amount& other) {
    before += other.before;
    after += other.after;
    return *this;
  }
};

/// The parts of both sides that have the same names.
struct Entry {
  /// With the new side's count, and without bytes.
  Part part;
  Amount bytes;
};

struct SizeRow {
  std::string name;
  Amount bytes;
  std::uint32_t count = 0;
  /// Of most of its bytes, or of its change; may be null.
  const Cause* cause = nullptr;
};

struct Totals {
  Amount raw;
  Amount gzip;
  Amount brotli;
};

struct FileTotals {
  std::string name;
  Totals totals;
};

struct Finding {
  const Cause* cause = nullptr;
  Amount bytes;
  /// Its rows by function.
  std::vector<SizeRow> rows;
  /// What shows it besides those; may be empty.
  std::string sign;
  /// Only the old side has that sign.
  bool went = false;
};

struct SizeColumn {
  const Shipment* shipment = nullptr;
  /// Null unless this is a difference.
  const Shipment* old_side = nullptr;
  /// Each side has names. Otherwise the rows are by section.
  bool is_named = true;
  model::Grouping by = model::Grouping::Function;
  Totals totals = {};
  std::vector<FileTotals> files = {};
  std::vector<Entry> entries = {};
  /// They add up to `totals.raw`.
  std::vector<SizeRow> rows = {};
  std::vector<Finding> findings = {};
  Bytes unattributed = 0;
  std::optional<Retention> retention = {};
  bool exceeds_margin = false;

  /// "wasm", or "wasm/small".
  [[nodiscard]] std::string name() const;
};

struct Account {
  model::SizeRequest request;
  std::vector<SizeColumn> columns;

  [[nodiscard]] bool is_difference() const { return columns.at(0).old_side != nullptr; }
};

/// Brotli's best quality takes seconds for each megabyte, so a report with a large file has a
/// lower one throughout.
std::uint32_t brotli_quality(Bytes largest_file);

/// It refers to the shipments. Unless `verbose`, what a difference has gained or lost whole through
/// one cause is one row. Throws model::InputError.
Account account_for(std::span<const Shipment> shipments, const model::SizeRequest& request,
                    bool verbose);

}  // namespace twintick::size
