#include "core/report/text/text_table.h"

namespace twintick::report {

model::JsonObject text_table_json(const Section& section) {
  const Table table = section.tables.empty() ? Table{} : section.tables.front();
  const auto heading = [](const Column& column) {
    return model::JsonObject()
        .add("title", column.title)
        .add("numeric", column.align == Align::Right);
  };
  return model::JsonObject()
      .add("title", section.title)
      .add("columns", model::json_array(table.columns, heading))
      .add("rows",
           model::json_array(table.rows, [](const Row& row) { return model::json_array(row); }))
      .add("notes", model::json_array(section.items, [](const Item& item) { return item.text; }));
}

}  // namespace twintick::report
