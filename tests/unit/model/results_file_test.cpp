#include "model/results_file.h"

#include <doctest/doctest.h>

#include "model/input_error.h"
#include "support/random_results.h"

namespace twintick::model {
namespace {

constexpr std::string_view smallest = R"({"format_version":1,"baseline":"t",
"targets":[{"name":"t"}],"benchmarks":[{"name":"b"}],
"measurements":[{"benchmark":"b","target":"t","status":"ok","rounds":[
{"index":0,"clock_step_ns":10,"samples":{"iterations":[100],"elapsed_ns":[250]}}]}]})";

std::string edited(std::string_view from, std::string_view to) {
  std::string text(smallest);
  return text.replace(text.find(from), from.size(), to);
}

std::string refusal(std::string_view bytes) {
  try {
    read_results("r.json", bytes);
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

void check_refusal(std::string_view bytes, const std::string& cause) {
  const std::string message = refusal(bytes);
  CHECK_MESSAGE(message.starts_with("r.json: "), message);
  CHECK_MESSAGE(message.find(cause) != std::string::npos, message, " lacks ", cause);
  CHECK(message.find('\n') == std::string::npos);
}

std::string repeated(std::string_view text, std::size_t times) {
  std::string result(text);
  while (result.size() < text.size() * times) {
    result += result;
  }
  result.resize(text.size() * times);
  return result;
}

std::string named_entries(std::size_t count, const std::string& stem = "") {
  std::string list;
  for (std::size_t i = 0; i < count; ++i) {
    list += R"({"name":")" + stem + std::to_string(i) + R"("},)";
  }
  return list;
}

TEST_CASE("any results read back exactly as they were written") {
  test::RandomResults random(1);
  for (int i = 0; i < 300; ++i) {
    const Results results = random.next();
    const std::string text = write_results(results);
    REQUIRE_MESSAGE((read_results("r.json", text) == results), text);
  }
}

TEST_CASE("a file that another tool saved reads the same") {
  const Results expected = read_results("r.json", smallest);
  CHECK(expected.measurements.at(0).rounds.at(0).samples.at(0).ns_per_iteration() == 2.5);
  for (const std::string& text :
       {"\xEF\xBB\xBF" + std::string(smallest), edited("\n", "\r\n\t"), edited(":1,", ":1.0,"),
        edited("[100]", "[1e2]"), edited("[250]", "[2.50E+2]"), edited("\"b\"", R"("\u0062")"),
        edited("\"index\":0", "\"index\":-0.0"), edited("\"index\"", R"("extra":[{}],"index")"),
        edited("\"status\"", R"("label":null,"status")"),
        edited(R"("iterations":[100],"elapsed_ns":[250])",
               R"("elapsed_ns":[250],"iterations":[100])")}) {
    CHECK_MESSAGE((read_results("r.json", text) == expected), text);
  }
}

TEST_CASE("a file that is not ours is named for what it is") {
  check_refusal("", "empty");
  check_refusal("name,iterations\n", "line 1, column 2");
  check_refusal("[]", "not a twintick results file");
  check_refusal(R"({"context":{},"benchmarks":[]})", "Google Benchmark");
  check_refusal("\xFF\xFE{", "UTF-16");
  check_refusal(std::string(smallest) + '\0' + "more", "not valid JSON");
  CHECK(refusal(R"({"format_version":3})") ==
        "r.json: format_version 3 is newer than this twintick (1); upgrade it");
}

TEST_CASE("a file cut at any byte is called cut short") {
  for (std::size_t size = 1; size < smallest.size(); ++size) {
    check_refusal(smallest.substr(0, size), "cut short");
  }
}

TEST_CASE("an impossible value is refused with its path") {
  check_refusal(edited("[250]", "[-1]"), "measurements[0].rounds[0].samples.elapsed_ns[0] is -1");
  check_refusal(edited("[250]", "[null]"), "elapsed_ns[0] is null");
  check_refusal(edited("[250]", "[1e999]"), "beyond 1e308");
  check_refusal(edited("[250]", "[250,3]"), "elapsed_ns has 2 entries");
  for (const char* count : {"[0]", "[1.5]", "[-3]", "[\"100\"]", "[9007199254740993]", "[1e30]"}) {
    check_refusal(edited("[100]", count), "iterations[0] is");
  }
  check_refusal(edited(R"([100],"elapsed_ns":[250])", R"([],"elapsed_ns":[])"), "samples is empty");
  check_refusal(edited("\"ok\"", R"("fine\n")"), "measurements[0].status");
  check_refusal(edited("\"rounds\"", "\"other\""), "no rounds");
  check_refusal(edited("\"index\":0", R"("index":0,"checksum":"12")"), "16 lower-case hex");
  check_refusal(edited("\"index\":0", R"("index":0,"index":1)"), "same key twice");
  check_refusal(edited("\"index\":0", R"("index":0,"bytes_per_iteration":-5)"), "iteration is -5");
  check_refusal(edited("\"index\":0,", ""), "rounds[0] lacks \"index\"");
  check_refusal(edited(R"("target":"t")", R"("target":"u")"), "a name in \"targets\"");
  check_refusal(edited(R"("baseline":"t")", R"("baseline":"u")"), "baseline is \"u\"");
  check_refusal(edited(R"({"name":"b"})", R"({"name":"b"},{"name":"b"})"), "benchmarks[1].name");
}

TEST_CASE("a pair or a round may not be there twice") {
  Results results = read_results("r.json", smallest);
  results.measurements[0].rounds.push_back(results.measurements[0].rounds[0]);
  check_refusal(write_results(results), "rounds[1].index");
  results.measurements[0].rounds.pop_back();
  results.measurements.push_back(results.measurements[0]);
  check_refusal(write_results(results), "measurements[1] repeats");
}

TEST_CASE("a file past a limit is refused") {
  const auto nested = [](std::size_t depth) {
    return edited("{", "{\"x\":" + repeated("[", depth - 1) + repeated("]", depth - 1) + ",");
  };
  CHECK(refusal(nested(max_nesting)) == "accepted");
  check_refusal(nested(max_nesting + 1), "64 levels");
  check_refusal("[" + repeated("0,", max_values) + "0]", "20000000 values");
  check_refusal("[" + repeated("{},", max_structures) + "0]", "5000000 keys");

  const auto with_entries = [](const std::string& targets, const std::string& benchmarks) {
    return edited(R"([{"name":"t"}],"benchmarks":[)",
                  "[" + targets + R"({"name":"t"}],"benchmarks":[)" + benchmarks);
  };
  CHECK(refusal(with_entries(named_entries(499), named_entries(499))) == "accepted");
  check_refusal(with_entries(named_entries(499), named_entries(500)), "250000 pairs");
  check_refusal(with_entries(named_entries(999), named_entries(1, repeated("x", 70'000))),
                "64 MiB");
}

}  // namespace
}  // namespace twintick::model
