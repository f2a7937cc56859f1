// The file, the search and the reports of `twintick history`, for portable/core.js.

#include <emscripten/bind.h>

#include <optional>

#include "core/history/report/report.h"
#include "core/history/rows.h"
#include "core/module/attempt.h"
#include "core/module/history_fields.h"
#include "model/results_file.h"

namespace twintick::module {
namespace {

class History {
 public:
  emscripten::val read(const std::string& name, const std::string& bytes) {
    return attempt([&] {
      name_ = name;
      file_ = history::read_file(name, bytes);
    });
  }

  emscripten::val start(const std::string& setup) {
    return attempt(
        [&] { search_.emplace(file_.records, model::from_text<history::SearchSetup>(setup)); });
  }

  emscripten::val next() {
    return attempt([&] { return model::to_text(search_.value().next()); });
  }

  emscripten::val accept_build(const std::string& build, const std::string& created) {
    return attempt(
        [&] { search_.value().accept_build(model::from_text<history::Build>(build), created); });
  }

  emscripten::val accept_comparison(const std::string& text, const std::string& created) {
    return attempt([&] {
      const model::Results results = model::read_results("the results", text);
      search_.value().accept_comparison(history::rows_of(results),
                                        results.targets.at(0).environment.cpu, created);
    });
  }

  emscripten::val take_lines() {
    return attempt([&] { return search_.value().take_lines(); });
  }

  emscripten::val render(const std::string& selection, const std::string& options) {
    return attempt([&] {
      const report::Report report = history::render(
          history::account_for(name_, file_, model::from_text<history::Selection>(selection)),
          model::from_text<report::Options>(options));
      return to_object({report.text, report.diagnostics});
    });
  }

 private:
  std::string name_;
  history::File file_;
  std::optional<history::Search> search_;
};

EMSCRIPTEN_BINDINGS(history) {
  emscripten::class_<History>("History")
      .constructor<>()
      .function("read", &History::read)
      .function("start", &History::start)
      .function("next", &History::next)
      .function("acceptBuild", &History::accept_build)
      .function("acceptComparison", &History::accept_comparison)
      .function("takeLines", &History::take_lines)
      .function("render", &History::render);
}

}  // namespace
}  // namespace twintick::module
