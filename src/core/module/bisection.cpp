// The search of `twintick bisect`, for portable/core.js.

#include "core/search/bisection.h"

#include <emscripten/bind.h>

#include <optional>

#include "core/module/attempt.h"
#include "core/module/core_fields.h"
#include "model/results_file.h"

namespace twintick::module {
namespace {

using emscripten::val;

class Search {
 public:
  val start(const std::string& commits, const std::string& plan) {
    return attempt([&] {
      bisection_.emplace(model::from_text<std::vector<search::Commit>>(commits),
                         model::from_text<model::Plan>(plan));
    });
  }

  val next() {
    return attempt([&] { return model::to_text(bisection_.value().next()); });
  }

  val accept(const std::string& results) {
    return attempt(
        [&] { return bisection_.value().accept(model::read_results("the results", results)); });
  }

  val step_over() {
    return attempt([&] { bisection_.value().step_over(); });
  }

 private:
  std::optional<search::Bisection> bisection_;
};

EMSCRIPTEN_BINDINGS(bisection) {
  emscripten::class_<Search>("Bisection")
      .constructor<>()
      .function("start", &Search::start)
      .function("next", &Search::next)
      .function("accept", &Search::accept)
      .function("stepOver", &Search::step_over);
}

}  // namespace
}  // namespace twintick::module
