// Package memorytest runs games that would fill the memory but for their limits, each in a process whose memory is capped.
package memorytest
