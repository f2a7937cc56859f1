// Mixes of inlined functions whose shares are known. explain.test.js has them as a table.

#include <twintick/twintick.h>

#include <cstdint>

/// Each step waits for the one before, so that its time is the same wherever it stands.
#define STEP(x) x = ((x) ^ ((x) >> 29U)) * 6364136223846793005U
#define FOUR_STEPS(x) (STEP(x), STEP(x), STEP(x), STEP(x))
#define SPIN(steps)                          \
  for (int left = steps; left > 0; --left) { \
    STEP(x);                                 \
  }                                          \
  return x
#define INLINED [[gnu::always_inline]] inline
#define MIX(name, expression)         \
  void name(twintick::State& state) { \
    Word x = 1;                       \
    for (auto _ : state) {            \
      x = expression;                 \
    }                                 \
    twintick::keep(x);                \
  }                                   \
  TWINTICK_BENCHMARK(#name, name)

namespace {

using Word = std::uint64_t;

volatile int thousand = 1000;

template <int steps>
INLINED Word stir(Word x) {
  SPIN(steps);
}
MIX(numbers, stir<3000>(stir<1000>(x)));

INLINED Word one(Word x) {
  SPIN(thousand);
}
INLINED Word three(Word x) {
  SPIN(3 * thousand);
}
INLINED Word six(Word x) {
  SPIN(6 * thousand);
}
MIX(functions, six(three(one(x))));
MIX(twice, one(three(one(x))));

INLINED Word outer(Word x) {
  x = three(x);
  SPIN(2 * thousand);
}
MIX(nested, outer(x));

[[gnu::noinline]] Word called(Word x) {
  x = one(x);
  SPIN(4 * thousand);
}
MIX(below_a_call, called(stir<5000>(x)));

struct Short {
  static constexpr int steps = 1000;
};
struct Long {
  static constexpr int steps = 4000;
};
template <typename Kind>
INLINED Word typed(Word x) {
  SPIN(Kind::steps);
}
MIX(types, typed<Long>(typed<Short>(x)));

INLINED Word with_lambdas(Word start) {
  const auto first = [](Word x) { SPIN(thousand); };
  const auto second = [](Word x) { SPIN(2 * thousand); };
  const auto generic = [](auto x) { SPIN(7 * thousand); };
  return generic(second(first(start)));
}
MIX(lambdas, with_lambdas(x));

struct Stirrer {
  Word x;

  [[gnu::always_inline]] Word operator+=(int steps) { SPIN(steps); }
  [[gnu::always_inline]] Word settle() { SPIN(3 * thousand); }
};
MIX(members, Stirrer{Stirrer{x} += 2 * thousand}.settle());

INLINED Word four(Word x) {
  return FOUR_STEPS(x);
}
INLINED Word twelve(Word x) {
  return FOUR_STEPS(x), FOUR_STEPS(x), FOUR_STEPS(x);
}
/// No loop or branch stands between the two.
INLINED Word in_turns(Word x) {
  for (int left = thousand; left > 0; --left) {
    x = twelve(four(x));
  }
  return x;
}
MIX(straight, in_turns(x));

/// Its steps are its own, or a compiler would merge the ends of the two branches.
INLINED Word rare(Word x) {
  for (int left = 70; left > 0; --left) {
    x = (x ^ (x >> 23U)) * 2862933555777941757U;
  }
  return x;
}
INLINED Word by_branch(Word x) {
  for (int left = thousand; left > 0; --left) {
    x = left % 8 == 0 ? rare(x) : stir<40>(x);
  }
  return x;
}
MIX(branches, by_branch(x));

}  // namespace
