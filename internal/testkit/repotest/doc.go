// Package repotest holds the tests of the repository as a whole: the order of its imports, its exported API, the code
// and links in its docs, and the examples' files as other editors would save them.
package repotest
