// Package repotest holds the tests of the repository as a whole: the order of its imports, its
// exported API, the code in its docs, and games built against it as a user builds them.
package repotest
