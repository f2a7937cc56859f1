#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "core/analysis/analysis.h"

namespace twintick::analysis {

/// Makes an error of each cell in `columns` whose checksum changes between its rounds, or differs
/// from that of the first of them. A cell whose checksum cannot be compared gets a warning.
void fail_differing_checksums(Cells& cells, std::size_t row, std::span<const std::size_t> columns,
                              model::RowKind kind);

/// A remark if the two sides of a comparison compute different things, or else empty.
std::string checksum_change(const model::Measurement& old_side, const model::Measurement& new_side);

/// The old side has a checksum, and the new side none that can be compared with it.
bool checksum_escapes(const model::Measurement& old_side, const model::Measurement& new_side);

/// As the signed or floating-point number that the benchmark gave; empty if it gave none.
std::string checksum_in_decimal(const model::Measurement& measurement);

}  // namespace twintick::analysis
