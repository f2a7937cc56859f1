#include "core/options/invocation.h"

#include <doctest/doctest.h>

#include "model/input_error.h"

using namespace twintick;
using namespace twintick::options;
using Arguments = std::vector<std::string>;

namespace {

const Caller command{Caller::Kind::Twintick, "twintick", {}};
const Caller script{Caller::Kind::Wasm, "bench.js", {"ffis", "bits"}};

std::string refusal(const Caller& caller, const Arguments& arguments) {
  try {
    parse(caller, arguments);
  } catch (const model::InputError& error) {
    return error.what();
  }
  return "accepted";
}

}  // namespace

TEST_CASE("files, options and compiler flags may come in any order before --") {
  const Invocation run = parse(command, {"run", "--data", "in.txt", "a.cpp", "--rounds=010",
                                         "[b].cpp", "--filter", "[ab]", "--", "-O1", "--rounds"});
  CHECK(run.inputs == Arguments{"a.cpp", "[b].cpp"});
  CHECK(run.data == Arguments{"in.txt"});
  CHECK(run.plan.rounds == 10U);
  CHECK(run.plan.filter == "[ab]");
  CHECK(run.compiler_flags == Arguments{"-O1", "--rounds"});
}

TEST_CASE("counts that are zero, negative, fractional or absurd are refused by name") {
  for (const char* flag : {"--rounds", "--samples", "--iterations"}) {
    for (const char* value : {"0", "-1", "1.5", "1e30", "nan", "3x", "0x10", ""}) {
      CAPTURE(value);
      CHECK(refusal(command, {"run", flag, value}).starts_with(flag));
    }
  }
  CHECK(refusal(command, {"run", "--timeout", "0"}).starts_with("--timeout: '0' is not a number"));
}

TEST_CASE("bad usage names its cause") {
  CHECK(refusal(command, {"run", "--fast"}) == "unknown option '--fast'; see twintick run --help");
  CHECK(refusal(command, {"run", "--filter", "(a"}).ends_with("its parentheses do not match"));
  CHECK(refusal(command, {"compare", "a"}) ==
        "compare takes two sides, OLD and NEW, not 1; or --base REV");
  CHECK(refusal(script, {"--format", "html"}).starts_with("--format: 'html' is not one of"));
  CHECK(refusal(script, {"bats"}).starts_with("unknown argument 'bats'"));
  CHECK(refusal(script, {"classic"}).starts_with("classic needs a suite"));
}

TEST_CASE("bench.js runs the suite that is named, or all") {
  CHECK(parse(script, {"bits"}).suites == Arguments{"bits"});
  CHECK(parse(script, {}).suites == script.suites);
}

TEST_CASE("only a suite whose front end is linked has a classic procedure") {
  const Caller user{Caller::Kind::Wasm, "bench.js", {"mine"}};
  CHECK(parse(script, {"bits", "classic"}).command == Invocation::Command::Classic);
  CHECK(refusal(user, {"classic"}) == "only the built-in suites have a classic procedure");
  CHECK(parse(user, {"--help"}).text.find("classic") == std::string::npos);
}

TEST_CASE("an option of another command is not called unknown") {
  CHECK(refusal(command, {"run", "--margin=3"}) ==
        "twintick run does not take --margin; it is for twintick compare, twintick bisect, "
        "twintick report");
  CHECK(refusal(command, {"run", "-o", "out"}).ends_with("it is for twintick build"));
  CHECK(refusal(command, {"run", "--benchmark_filter=a"}).ends_with("a bundle's programs"));
  CHECK(refusal(script, {"--quick"}).starts_with("bench.js does not take --quick"));
}

TEST_CASE("an option that can have no effect on the inputs is refused") {
  Caller caller = command;
  caller.host.subject_of = [](const std::string& name) {
    return name == "dist" ? Subject::Bundle : name == "a.cpp" ? Subject::Sources : Subject::Results;
  };
  CHECK(
      refusal(caller, {"run", "--threads"}).starts_with("--threads needs source files; the built"));
  CHECK(refusal(caller, {"run", "dist", "--", "-O1"}).starts_with("a compiler flag needs source"));
  CHECK(refusal(caller, {"compare", "dist", "a.cpp", "--build=a="}).ends_with("built already"));
  CHECK(refusal(caller, {"compare", "a", "b", "--rounds=2"}).ends_with("not two files"));
  CHECK(refusal(caller, {"compare", "a", "b", "--counters=false"}) == "accepted");
  CHECK(refusal(caller, {"compare", "a", "a.cpp", "--build=a=", "--", "-O1"}) == "accepted");
  CHECK(refusal(caller, {"run", "--build=a="}) == "accepted");
  CHECK(refusal(script, {"--clock=rdtsc"}).starts_with("--clock chooses a native clock"));
}

TEST_CASE("Google Benchmark's flags are taken in its spelling") {
  const Invocation run =
      parse(script, {"--benchmark_format=json", "--benchmark_min_time=0.5s",
                     "--benchmark_repetitions=3", "--benchmark_list_tests=false"});
  CHECK(run.report.format == "gbench");
  CHECK(run.plan.procedure.min_seconds == 0.5);
  CHECK(run.plan.rounds == 3U);
  CHECK_FALSE(run.plan.list);
  CHECK(parse(script, {"--benchmark_list_tests=true"}).plan.list);
  CHECK(parse(script, {"--benchmark_min_time=100x"}).plan.procedure.iterations == 100U);
}
