#include "core/size/fields.h"
#include "core/size/report/report.h"
#include "model/names.h"

namespace twintick::size {
namespace {

using model::json_array;
using model::JsonObject;

constexpr auto line_each = model::Layout::LinePerEntry;

/// Writes the objects of one column, with the keys of the CSV report.
class ColumnWriter {
 public:
  explicit ColumnWriter(const SizeColumn& column) : column_(column) {}

  [[nodiscard]] JsonObject write(bool has_margin) const {
    const auto file_json = [&](const FileTotals& file) { return totals(file.name, file.totals); };
    JsonObject object(line_each);
    object.add("target", column_.shipment->target)
        .add("build", column_.shipment->build)
        .add("by", model::name_of(column_.by))
        .add("total", totals("(total)", column_.totals))
        .add("unattributed_bytes", column_.unattributed)
        .add("files", json_array(column_.files, file_json, line_each))
        .add("rows", json_array(
                         column_.rows, [&](const auto& each) { return row(each); }, line_each))
        .add("causes",
             json_array(
                 column_.findings, [&](const auto& each) { return finding(each); }, line_each));
    if (has_margin) {
      object.add("exceeds_margin", column_.exceeds_margin);
    }
    if (column_.retention) {
      object.add("chains", json_array(column_.retention->chains, chain, line_each));
    }
    return object;
  }

 private:
  void add_amount(JsonObject& object, const std::string& key, const Amount& bytes) const {
    if (column_.old_side == nullptr) {
      object.add(key, bytes.after);
    } else {
      object.add("old_" + key, bytes.before)
          .add("new_" + key, bytes.after)
          .add("change_" + key, bytes.change());
    }
  }

  [[nodiscard]] JsonObject named(std::string_view name, const Amount& bytes) const {
    JsonObject object;
    add_amount(object.add("name", name), "bytes", bytes);
    return object;
  }

  [[nodiscard]] JsonObject totals(std::string_view name, const Totals& totals) const {
    JsonObject object = named(name, totals.raw);
    add_amount(object, "gzip_bytes", totals.gzip);
    add_amount(object, "brotli_bytes", totals.brotli);
    return object;
  }

  [[nodiscard]] JsonObject row(const SizeRow& row) const {
    return named(row.name, row.bytes)
        .add("share", share_of(row.bytes.after, column_))
        .add("cause", row.cause == nullptr ? "" : row.cause->key)
        .add("count", row.count);
  }

  [[nodiscard]] JsonObject finding(const Finding& finding) const {
    return named(finding.cause->key, finding.bytes)
        .add("title", finding.cause->title)
        .add("sign", finding.sign)
        .add("remedy", finding.cause->remedy)
        .add("trial", trial_of(finding, column_));
  }

  static model::JsonArray chain(const Chain& links) {
    return json_array(links, [](const Link& link) {
      return JsonObject()
          .add("reference", model::name_of(link.kind))
          .add("name", link.node->name)
          .add("bytes", link.node->bytes);
    });
  }

  const SizeColumn& column_;
};

}  // namespace

std::string write_json(const Account& account) {
  const model::SizeRequest& request = account.request;
  const auto column_json = [&](const SizeColumn& column) {
    return ColumnWriter(column).write(request.margin && account.is_difference());
  };
  return JsonObject(line_each)
             .add("size_format_version", 1)
             .add("brotli_quality", request.brotli_quality)
             .add("size_margin", request.margin)
             .add("notes", json_array(notes_of(account)))
             .add("columns", json_array(account.columns, column_json, line_each))
             .encoded() +
         '\n';
}

}  // namespace twintick::size
