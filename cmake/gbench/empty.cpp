// The source of the libraries that stand in for Google Benchmark's.
