// Package lists has the few operations on slices that package slices lacks. None of
// them changes the slice that it is given, and an empty result is nil.
package lists

import "slices"

// Where returns the items that keep accepts.
func Where[T any](items []T, keep func(T) bool) (kept []T) {
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// Map returns what change makes of each item.
func Map[T, U any](items []T, change func(T) U) []U {
	all := slices.Grow([]U(nil), len(items))
	for _, item := range items {
		all = append(all, change(item))
	}
	return all
}

// Grouped gathers the items that have one key, in the order of the first of each.
func Grouped[T any, K comparable](items []T, key func(T) K) (groups [][]T) {
	places := map[K]int{}
	for _, item := range items {
		at, seen := places[key(item)]
		if !seen {
			at, places[key(item)] = len(groups), len(groups)
			groups = append(groups, nil)
		}
		groups[at] = append(groups[at], item)
	}
	return groups
}

// Distinct keeps the first of each item.
func Distinct[T comparable](items []T) []T {
	return Map(Grouped(items, func(item T) T { return item }), func(same []T) T { return same[0] })
}
