// goroutines PROCEDURE PROCESSORS THREADS COUNT: a procedure of the yield suite on goroutines, until
// each has counted COUNT. Prints the elapsed nanoseconds and the sum of their counts.
package main

import (
	"fmt"
	"os"
	"runtime"
	"strconv"
	"sync"
	"sync/atomic"
	"time"
)

const ringSize = 5

type counter struct {
	ops int
	_   [120]byte
}

type paddedAtomic struct {
	atomic.Int64
	_ [120]byte
}

// The generator of src/workloads/yield/dice.h.
type dice uint32

func seeded(seed int) dice { return dice(seed) * 2654435761 }

func (state *dice) roll(sides int) int {
	*state = *state*1664525 + 1013904223
	return int(uint64(*state) * uint64(sides) >> 32)
}

// A channel of nothing is Go's fastest semaphore, and it wakes the longest waiter.
type semaphore chan struct{}

func semaphores(count, capacity int) []semaphore {
	all := make([]semaphore, count)
	for index := range all {
		all[index] = make(semaphore, capacity)
	}
	return all
}

// What one goroutine does. It blocks on something at once, and `start` opens when the clock does.
type body func(index int, own *counter, start chan struct{})

func yield(_, count int) body {
	return func(_ int, own *counter, start chan struct{}) {
		<-start
		for ; own.ops < count; own.ops++ {
			runtime.Gosched()
		}
	}
}

func cycle(threads, count int) body {
	tokens := semaphores(threads, 1)
	return func(index int, own *counter, start chan struct{}) {
		mine, next := tokens[index], tokens[index-index%ringSize+(index+1)%ringSize]
		if index%ringSize == 0 {
			<-start
			mine <- struct{}{}
		}
		for ; own.ops < count; own.ops++ {
			<-mine
			next <- struct{}{}
		}
	}
}

func churn(threads, count int) body {
	spots := semaphores(threads/2, threads)
	var ended atomic.Int64
	return func(index int, own *counter, start chan struct{}) {
		if index%2 == 0 {
			<-start
		} else {
			<-spots[index/2]
		}
		random := seeded(index)
		for ; own.ops < count; own.ops++ {
			spot := spots[random.roll(len(spots))]
			spot <- struct{}{}
			<-spot
		}
		if rank := int(ended.Add(1)) - 1; rank < len(spots) {
			spots[rank] <- struct{}{}
		}
	}
}

func transfer(threads, count int) body {
	followers := make([]paddedAtomic, threads)
	var epoch, leader paddedAtomic
	random := seeded(0)
	lead := func(self int) int64 {
		next := epoch.Load() + 1
		followers[self].Store(next)
		epoch.Store(next)
		for other := range followers {
			for followers[other].Load() != next {
			}
		}
		leader.Store(int64(random.roll(threads)))
		return next
	}
	return func(index int, own *counter, start chan struct{}) {
		<-start
		for seen := int64(0); ; runtime.Gosched() {
			var now int64
			if leader.Load() == int64(index) {
				now = lead(index)
			} else {
				now = epoch.Load()
			}
			if now != seen {
				seen = now
				followers[index].Store(now)
				if own.ops++; own.ops == count {
					return
				}
			}
		}
	}
}

var procedures = map[string]func(threads, count int) body{
	"yield": yield, "cycle": cycle, "churn": churn, "transfer": transfer,
}

func argument(index int) int {
	if len(os.Args) == 5 && procedures[os.Args[1]] != nil {
		if value, err := strconv.Atoi(os.Args[index]); err == nil && value > 0 {
			return value
		}
	}
	fmt.Fprintln(os.Stderr, "usage: goroutines yield|cycle|churn|transfer PROCESSORS THREADS COUNT")
	os.Exit(2)
	return 0
}

func main() {
	runtime.GOMAXPROCS(argument(2))
	counters := make([]counter, argument(3))
	work := procedures[os.Args[1]](len(counters), argument(4))

	// As in twintick's rows, the goroutines exist and are parked before the clock starts.
	var created, finished sync.WaitGroup
	start := make(chan struct{})
	created.Add(len(counters))
	finished.Add(len(counters))
	for index := range counters {
		go func(index int) {
			created.Done()
			work(index, &counters[index], start)
			finished.Done()
		}(index)
	}
	created.Wait()
	began := time.Now()
	close(start)
	finished.Wait()
	elapsed := time.Since(began)

	total := 0
	for index := range counters {
		total += counters[index].ops
	}
	fmt.Println(elapsed.Nanoseconds(), total)
}
