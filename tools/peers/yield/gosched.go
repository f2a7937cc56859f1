// gosched PROCESSORS THREADS YIELDS_EACH: the yield workload on goroutines. Prints the elapsed
// nanoseconds and the yields that were counted.
package main

import (
	"fmt"
	"os"
	"runtime"
	"strconv"
	"sync"
	"time"
)

type counter struct {
	yields int
	_      [120]byte
}

func argument(index int) int {
	if len(os.Args) == 4 {
		if value, err := strconv.Atoi(os.Args[index]); err == nil && value > 0 {
			return value
		}
	}
	fmt.Fprintln(os.Stderr, "usage: gosched PROCESSORS THREADS YIELDS_EACH")
	os.Exit(2)
	return 0
}

func main() {
	runtime.GOMAXPROCS(argument(1))
	counters := make([]counter, argument(2))
	yieldsEach := argument(3)

	// As in twintick's rows, the goroutines exist and are parked before the clock starts.
	var parked, finished sync.WaitGroup
	unparked := make(chan struct{})
	parked.Add(len(counters))
	finished.Add(len(counters))
	for index := range counters {
		go func(own *counter) {
			parked.Done()
			<-unparked
			for own.yields < yieldsEach {
				runtime.Gosched()
				own.yields++
			}
			finished.Done()
		}(&counters[index])
	}
	parked.Wait()
	start := time.Now()
	close(unparked)
	finished.Wait()
	elapsed := time.Since(start)

	total := 0
	for index := range counters {
		total += counters[index].yields
	}
	fmt.Println(elapsed.Nanoseconds(), total)
}
