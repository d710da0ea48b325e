// Package growthtest measures how the cost of public operations grows with the size of a game.
package growthtest
