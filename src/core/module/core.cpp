// The core module: options, schedule, analysis and reports, for portable/core.js.

#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <optional>
#include <utility>

#include "core/module/core_fields.h"
#include "core/options/output.h"
#include "core/report/unicode.h"
#include "core/schedule/schedule.h"
#include "core/schedule/selection.h"
#include "model/input_error.h"
#include "model/results_file.h"

namespace twintick::app {
namespace {

using emscripten::val;
using model::from_text;
using model::to_text;
using Strings = std::vector<std::string>;

/// Exceptions do not cross to JavaScript: the answer is `{value}`, `{refusal}` or `{fault}`.
template <typename Work>
val attempt(Work work) {
  val answer = val::object();
  try {
    answer.set("value", work());
  } catch (const model::InputError& error) {
    answer.set("refusal", report::printable(error.what()));
  } catch (const std::bad_alloc&) {
    answer.set("refusal", "out of memory: the results are too large");
  } catch (const std::exception& error) {
    answer.set("fault", std::string(error.what()));
  }
  return answer;
}

Invocation parse_texts(const std::string& caller, const std::string& arguments) {
  return parse(from_text<Caller>(caller), from_text<Strings>(arguments));
}

val parse_arguments(const std::string& caller, const std::string& arguments) {
  return attempt([&] { return to_text(parse_texts(caller, arguments)); });
}

/// Results in the making.
class Run {
 public:
  val start(const std::string& setup_text) {
    return attempt([&] {
      auto setup = from_text<schedule::Setup>(setup_text);
      setup.generator = generator();
      schedule_.emplace(std::move(setup));
      return to_text(schedule_->next());
    });
  }

  val advance(const std::string& outcome) {
    return attempt([&] {
      schedule_.value().accept(from_text<schedule::Outcome>(outcome));
      return to_text(schedule_->next());
    });
  }

  /// `other_load` is negative if unknown.
  val results(double other_load) {
    return attempt([&] {
      model::Results results = schedule_.value().results();
      for (model::Target& target : results.targets) {
        target.environment.other_load = other_load < 0 ? std::nullopt : std::optional(other_load);
      }
      return model::write_results(results);
    });
  }

  val selected() {
    return attempt([&] { return to_text(schedule_.value().selected()); });
  }

  val list(bool variants) {
    return attempt([&] {
      Invocation invocation;
      invocation.list_variants = variants;
      return list_text(invocation, schedule_.value().selected());
    });
  }

 private:
  std::optional<schedule::Schedule> schedule_;
};

/// Results files, read and joined once, for any number of reports.
class Reports {
 public:
  val add(const std::string& name, const std::string& bytes) {
    return attempt([&] {
      files_.push_back({name, model::read_results(name, bytes)});
      return true;
    });
  }

  val join() {
    return attempt([&] {
      results_ = report::join(std::move(files_));
      return true;
    });
  }

  val compare(const std::string& plan_text) {
    return attempt([&] {
      const auto plan = from_text<model::Plan>(plan_text);
      for (report::NamedResults& file : files_) {
        schedule::apply_filter(plan, file.results);
      }
      results_ =
          report::join_as_comparison(std::move(files_.at(0)), std::move(files_.at(1)), plan.margin);
      return true;
    });
  }

  val render(const std::string& options) {
    return attempt([&] {
      Invocation invocation;
      invocation.command = Invocation::Command::Report;
      invocation.report = from_text<report::Options>(options);
      return output_for(invocation);
    });
  }

  /// A classic procedure's report depends on its flags.
  val render_classic(const std::string& caller, const std::string& arguments) {
    return attempt([&] { return output_for(parse_texts(caller, arguments)); });
  }

 private:
  [[nodiscard]] val output_for(const Invocation& invocation) const {
    const Output output = conclude(invocation, results_);
    val object = val::object();
    object.set("text", output.text);
    object.set("diagnostics", output.diagnostics);
    object.set("status", output.status);
    return object;
  }

  std::vector<report::NamedResults> files_;
  model::Results results_;
};

EMSCRIPTEN_BINDINGS(core) {
  emscripten::constant("maxResultsBytes", static_cast<double>(model::max_results_bytes));
  emscripten::function("parse", parse_arguments);
  emscripten::class_<Run>("Run")
      .constructor<>()
      .function("start", &Run::start)
      .function("advance", &Run::advance)
      .function("results", &Run::results)
      .function("selected", &Run::selected)
      .function("list", &Run::list);
  emscripten::class_<Reports>("Reports")
      .constructor<>()
      .function("add", &Reports::add)
      .function("join", &Reports::join)
      .function("compare", &Reports::compare)
      .function("render", &Reports::render)
      .function("renderClassic", &Reports::render_classic);
}

}  // namespace
}  // namespace twintick::app
