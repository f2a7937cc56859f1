#include <algorithm>

#include "core/report/text/csv_line.h"
#include "core/size/fields.h"
#include "core/size/report/report.h"
#include "model/names.h"

namespace twintick::size {
namespace {

using report::CsvLine;

CsvLine line_of(const SizeColumn& column) {
  return CsvLine().text(column.shipment->target).text(column.shipment->build);
}

/// `totals` is null for a row that is no whole file.
std::string row_line(const SizeColumn& column, const SizeRow& row, const Totals* totals) {
  const bool difference = column.old_side != nullptr;
  CsvLine line = line_of(column).text(row.name);
  const auto add_amount = [&](const Amount& bytes) {
    if (difference) {
      line.add(std::to_string(bytes.before));
    }
    line.add(std::to_string(bytes.after));
    if (difference) {
      line.add(std::to_string(bytes.change()));
    }
  };
  add_amount(row.bytes);
  line.number(share_of(row.bytes.after, column)).add(row.cause == nullptr ? "" : row.cause->key);
  line.add(row.count == 0 ? "" : std::to_string(row.count));
  if (totals == nullptr) {
    return line.blanks(difference ? 8 : 2).end();
  }
  line.add(std::to_string(totals->gzip.after)).add(std::to_string(totals->brotli.after));
  if (difference) {
    add_amount(totals->gzip);
    add_amount(totals->brotli);
  }
  return line.end();
}

std::string chain_lines(const Account& account) {
  std::string text = "target,build,chain,step,reference,name,bytes\n";
  for (const SizeColumn& column : account.columns) {
    std::size_t number = 0;
    for (const Chain& chain : column.retention.value().chains) {
      ++number;
      std::size_t step = 0;
      for (const auto [kind, node] : chain) {
        CsvLine line = line_of(column).add(std::to_string(number)).add(std::to_string(++step));
        text +=
            line.add(model::name_of(kind)).text(node->name).add(std::to_string(node->bytes)).end();
      }
    }
  }
  return text;
}

}  // namespace

std::string write_csv(const Account& account) {
  if (!account.request.why.empty()) {
    return chain_lines(account);
  }
  std::string text =
      account.is_difference()
          ? "target,build,name,old_bytes,new_bytes,change_bytes,share,cause,count,gzip_bytes,"
            "brotli_bytes,old_gzip_bytes,new_gzip_bytes,change_gzip_bytes,old_brotli_bytes,"
            "new_brotli_bytes,change_brotli_bytes\n"
          : "target,build,name,bytes,share,cause,count,gzip_bytes,brotli_bytes\n";
  for (const SizeColumn& column : account.columns) {
    text += row_line(column, {"(total)", column.totals.raw}, &column.totals);
    for (const SizeRow& row : column.rows) {
      const auto file = std::ranges::find_if(column.files, [&](const FileTotals& each) {
        return each.name == row.name && each.totals.raw.after == row.bytes.after;
      });
      text += row_line(column, row, file == column.files.end() ? nullptr : &file->totals);
    }
  }
  return text;
}

}  // namespace twintick::size
