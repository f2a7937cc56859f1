#include "model/results_fields.h"
#include "model/results_file.h"

namespace twintick::model {

JsonText environment_json(const Environment& environment) {
  return encode(environment);
}

JsonObject results_document(const Results& results) {
  JsonObject document(Layout::LinePerEntry);
  document.add("format_version", format_version);
  for_each_field(results, MemberWriter{document});
  return document;
}

std::string write_results(const Results& results) {
  return results_document(results).encoded() + '\n';
}

}  // namespace twintick::model
