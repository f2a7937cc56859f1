#include <doctest/doctest.h>

#include <algorithm>
#include <random>

#include "core/size/account.h"
#include "core/size/names.h"

namespace twintick::size {
namespace {

using Kind = Piece::Kind;

ShippedFile module_with(FileSection section, std::vector<Piece> pieces) {
  return {.name = "app.wasm",
          .role = ShippedFile::Role::Wasm,
          .bytes = section.bytes + 8,
          .sections = {std::move(section)},
          .pieces = std::move(pieces)};
}

Bytes bytes_of(const std::vector<Part>& parts, std::string_view function) {
  Bytes sum = 0;
  for (const Part& part : parts) {
    sum += part.function == function ? part.bytes : 0;
  }
  return sum;
}

TEST_CASE("instances, overloads and clones fold into one name") {
  for (const auto& [symbol, folded] : std::vector<std::pair<std::string, std::string>>{
           {"void std::__2::vector<int, std::__2::allocator<int>>::assign<int*>(int*, int*)",
            "std::vector::assign"},
           {"int decode<3ul, true>(char*) [clone .isra.0]", "decode"},
           {"bool operator<=><int>(Box<int>, Box<int>)", "operator<=>"},
           {"Stream& operator<<<char>(Stream&, char)", "operator<<"},
           {"vtable for Shape<float>", "vtable for Shape"},
           {"inflate.part.0", "inflate"},
           {"runtime.mallocgc", "runtime.mallocgc"},
           {".L__const.main.weights", "main.weights"},
           {"GCC_except_table12", "(exception tables)"}}) {
    CHECK(folded_name(symbol) == folded);
  }
}

TEST_CASE("data counts only where the file stores it") {
  const auto parts = parts_of(
      module_with({"data", 130, {{1000, 20}, {5000, 100}}},
                  {{"sparse", Kind::Data, 0, 1000, 4010}, {"dense", Kind::Data, 0, 5010, 80}}));
  CHECK(bytes_of(parts, "sparse") == 30);
  CHECK(bytes_of(parts, "dense") == 80);
  CHECK(bytes_of(parts, "(unattributed in data)") == 10);
  CHECK(bytes_of(parts, "(segment headers)") == 10);
}

TEST_CASE("however symbols overlap, each byte belongs to the first that has it") {
  constexpr Bytes section_bytes = 500;
  std::mt19937 random(7);  // NOLINT(bugprone-random-generator-seed): a failure has to repeat.
  for (int trial = 0; trial < 50; ++trial) {
    std::vector<Piece> pieces;
    std::vector<std::string> owners(section_bytes);
    for (char letter = 'a'; letter < 'm'; ++letter) {
      const auto start = static_cast<Bytes>(random() % 550);
      const auto bytes = static_cast<Bytes>(random() % 120);
      pieces.push_back({std::string(1, letter), Kind::Function, 0, start, bytes});
      for (Bytes at = start; at < std::min(start + bytes, section_bytes); ++at) {
        std::string& owner = owners[static_cast<std::size_t>(at)];
        owner = owner.empty() ? pieces.back().name : owner;
      }
    }
    const auto parts = parts_of(module_with({"code", section_bytes}, pieces));
    for (const Piece& piece : pieces) {
      CHECK(bytes_of(parts, piece.name) == std::ranges::count(owners, piece.name));
    }
    CHECK(bytes_of(parts, "(unattributed in code)") == std::ranges::count(owners, ""));
  }
}

TEST_CASE("a user's function is no cause, though the runtime has one of its name") {
  ShippedFile file = module_with({"code", 30}, {{"fmt_fp", Kind::Function, 0, 0, 10, 0},
                                                {"fmt_fp", Kind::Function, 0, 10, 20, 1}});
  file.sources = {{"print.c"}, {"vfprintf.o", "/sdk/libc.a"}};
  const auto parts = parts_of(file);
  CHECK(parts.at(0).library == "own code");
  CHECK(parts.at(0).cause == nullptr);
  CHECK(parts.at(1).library == "libc");
  CHECK(parts.at(1).cause == &cause_with("printf_floats"));
}

TEST_CASE("a chain of calls wins over a shorter one through the table") {
  using Edge = GraphEdge::Kind;
  ShippedFile file;
  file.nodes = {{"main"}, {"parse"}, {"wanted"}, {"wanted_too"}, {"wanted_by_none"}};
  file.edges = {{{}, 2, Edge::Table}, {{}, 0, Edge::Export}, {0, 1}, {1, 2}, {2, 3}};
  const Shipment shipment{"wasm", "", {file}};
  const Retention retention = retention_in(shipment, "wanted");
  CHECK(retention.matches == 3);
  REQUIRE(retention.chains.size() == 1);
  REQUIRE(retention.chains[0].size() == 3);
  CHECK(retention.chains[0][1].node->name == "parse");
  CHECK(retention.unreached.size() == 1);
}

}  // namespace
}  // namespace twintick::size
