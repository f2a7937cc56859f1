#include <doctest/doctest.h>

#include <cstdint>
#include <limits>
#include <set>
#include <string>
#include <vector>

#include "scenarios.h"
#include "workloads/yield/scheduler/stack_pool.h"

namespace twintick::test {

TEST_CASE("coroutines take their turns first in, first out") {
  CHECK(order_of_turns(make_coroutine) == "abcacacc");
}

TEST_CASE("on one processor no coroutine gets a turn more than another, give or take the last") {
  const auto turns = yield_until_all_had(make_coroutine, 1, 37, 500);
  const auto [fewest, most] = std::minmax_element(turns.begin(), turns.end());
  CHECK(*fewest == 500);
  CHECK(*most == 501);
}

TEST_CASE("a parked coroutine runs only when it is unparked") {
  CHECK(pass_token(make_coroutine, 1, 7, 100) == 700);
}

TEST_CASE("an unpark before the park cancels it, and two cancel only one") {
  Stage stage(make_coroutine, 1);
  std::string order;
  stage.add([&, turn = 0]() mutable {
    order += 'a';
    if (++turn == 1) {
      stage.unpark(0);
      stage.unpark(0);
    }
    return turn < 3 ? Then::Park : Then::Finish;
  });
  stage.add([&, turn = 0]() mutable {
    order += 'b';
    if (++turn < 4) {
      return Then::Yield;
    }
    stage.unpark(0);
    return Then::Finish;
  });
  stage.run_all();
  CHECK(order == "ababbba");
}

TEST_CASE("the scheduler counts exactly the yields that were asked of it") {
  const Turmoil turmoil = stir(make_coroutine, 1, 20, 500);
  CHECK(turmoil.turns == 20 * 500);
  CHECK(turmoil.yields_made == turmoil.yields_asked);
}

TEST_CASE("a processor ticks once in so many yields") {
  int ticks = 0;
  Stage stage(make_coroutine, 1, [&] { ++ticks; });
  stage.add([&] { return ticks < 3 ? Then::Yield : Then::Finish; });
  stage.run_all();
  CHECK(stage->stop().yields == 3 * scheduler::switches_per_tick);
}

TEST_CASE("parks bring a tick nearer as yields do, and are counted apart") {
  int ticks = 0;
  Stage stage(make_coroutine, 1, [&] { ++ticks; });
  stage.add([&, turn = 0]() mutable {
    if (ticks == 2) {
      return Then::Finish;
    }
    stage.unpark(0);
    return ++turn % 4 == 0 ? Then::Yield : Then::Park;
  });
  stage.run_all();
  const scheduler::Switches made = stage->stop();
  CHECK(made.yields == scheduler::switches_per_tick / 2);
  CHECK(made.parks == 3 * scheduler::switches_per_tick / 2);
}

TEST_CASE("a semaphore wakes the longest waiter, and keeps a signal that finds none") {
  std::vector<scheduler::Coroutine> coroutines;
  Stage stage(make_coroutine, 1);
  scheduler::Semaphore semaphore;
  std::string order;
  const auto wait = [&](char name) -> scheduler::Coroutine {
    const bool parked = co_await scheduler::Wait{semaphore};
    order += parked ? name : '-';
  };
  semaphore.signal(*stage);
  CHECK_FALSE(semaphore.is_balanced());
  for (const char name : {'a', 'b', 'c', 'd'}) {
    stage->adopt(coroutines.emplace_back(wait(name)).thread(), 0);
    stage->unpark(coroutines.back().thread());
  }
  stage.add([&, signals = 0]() mutable {
    order += 's';
    semaphore.signal(*stage);
    return ++signals < 3 ? Then::Yield : Then::Finish;
  });
  stage.run_all();
  CHECK(order == "-sbscsd");
  CHECK(semaphore.is_balanced());
}

TEST_CASE("a scheduler runs threads adopted by a running one, and runs again after it ran dry") {
  Stage stage(make_coroutine, 1);
  std::string order;
  const auto append = [&](char name) {
    return [&order, name] {
      order += name;
      return Then::Finish;
    };
  };
  stage->run();
  stage.add([&] {
    stage.add(append('b'));
    stage.unpark(1);
    return append('a')();
  });
  stage.run_all();
  stage.add(append('c'));
  stage.run_all();
  CHECK(order == "abc");
}

TEST_CASE("pooled stacks are as large as asked, apart, and spread over the cache's sets") {
  const scheduler::StackPool pool(64, 4096);
  REQUIRE(static_cast<bool>(pool));
  std::set<std::uintptr_t> cache_sets;
  for (std::size_t index = 0; index < 64; ++index) {
    const auto stack = pool.stack(index);
    CHECK(stack.size() >= 4096);
    std::fill(stack.begin(), stack.end(), std::byte{1});
    cache_sets.insert(reinterpret_cast<std::uintptr_t>(stack.data() + stack.size()) / 64 % 64);
  }
  CHECK(cache_sets.size() == 64);
  CHECK_FALSE(pool.overflowed());

  *(pool.stack(17).data() - 1) = std::byte{1};
  CHECK(pool.overflowed());
}

TEST_CASE("a pool whose size cannot be addressed is empty") {
  const scheduler::StackPool pool(std::numeric_limits<std::size_t>::max() / 1024, 4096);
  CHECK_FALSE(static_cast<bool>(pool));
}

}  // namespace twintick::test
