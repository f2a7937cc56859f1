// Each order in which an owner and a thief can meet, played by one OS thread.

#include "workloads/yield/scheduler/stealable_queue.h"

#include <doctest/doctest.h>

#include <array>
#include <coroutine>
#include <string>

namespace twintick::workloads::yield::scheduler {
namespace {

struct Named : Thread {
  explicit Named(char name) : Thread(std::coroutine_handle<>()), name(name) {}
  char name;
};

/// Empties the queue.
std::string names_in(ReadyQueue& queue) {
  std::string names;
  while (!queue.empty()) {
    names += static_cast<Named&>(queue.pop_front()).name;
  }
  return names;
}

/// A closed queue of a, b, c and d.
struct Owner {
  Owner() {
    for (Named& thread : threads) {
      queue.threads().push_back(thread);
    }
    queue.answer(true);
  }

  std::string steal() {
    ReadyQueue loot;
    queue.steal_into(loot);
    return names_in(loot);
  }

  /// Null if there is a call.
  Thread* after_yield_of(Named& thread) {
    Thread* front = &thread;
    return queue.rotate(front) ? front : nullptr;
  }

  void send(Named& thread) {
    ReadyQueue arriving;
    arriving.push_back(thread);
    queue.receive(arriving);
  }

  std::array<Named, 4> threads{Named('a'), Named('b'), Named('c'), Named('d')};
  StealableQueue queue;
};

}  // namespace

TEST_CASE_FIXTURE(Owner, "a thief takes all but the running thread, in order, and only once") {
  REQUIRE(queue.open());
  REQUIRE(after_yield_of(threads[0]) == &threads[1]);
  CHECK(steal() == "cda");
  CHECK(queue.load() == StealableQueue::stuck);

  // The owner publishes a back that is no longer one, before it finds out.
  CHECK(after_yield_of(threads[1]) == nullptr);
  CHECK(steal().empty());
  CHECK_FALSE(queue.close());
  CHECK(queue.answer(true));
  CHECK(queue.load() == 1);
  CHECK(names_in(queue.threads()) == "b");
}

TEST_CASE_FIXTURE(Owner, "a theft between a yield and its answer spares the next thread") {
  REQUIRE(queue.open());
  queue.call();
  CHECK(after_yield_of(threads[0]) == nullptr);
  CHECK(steal() == "cda");
  queue.close();
  CHECK(names_in(queue.threads()) == "b");
}

TEST_CASE_FIXTURE(Owner, "a closed queue gives up only its inbox, and its owner finds the call") {
  Named late('e');
  send(late);
  CHECK(queue.load() == 5);
  CHECK(steal() == "e");
  CHECK(queue.load() == 4);
  CHECK_FALSE(queue.open());
  queue.close();
  CHECK_FALSE(queue.answer(true));
  CHECK(names_in(queue.threads()) == "abcd");
}

TEST_CASE_FIXTURE(Owner, "what a stuck owner receives can be stolen too") {
  Named late('e');
  queue.open();
  steal();
  send(late);
  CHECK(queue.load() != StealableQueue::stuck);
  CHECK(steal() == "e");
}

TEST_CASE_FIXTURE(Owner, "a call stays answered when the next one comes") {
  const StealableQueue::Call first = queue.call();
  CHECK_FALSE(queue.has_answered(first));
  queue.answer(true);
  const StealableQueue::Call second = queue.call();
  CHECK(queue.has_answered(first));
  CHECK_FALSE(queue.has_answered(second));
}

}  // namespace twintick::workloads::yield::scheduler
