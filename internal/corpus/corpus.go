// Package corpus gives tests the real inputs that are not part of the project.
//
// DELTADOC_CORPUS names the folder of public schemas, and DELTADOC_NPM a folder in which npm tarballs
// are kept between runs. A test that needs one that is unset is skipped unless DELTADOC_NO_SKIP is set.
package corpus

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Path returns the path of a file or folder in the corpus.
func Path(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(Setting(t, "DELTADOC_CORPUS"), name)
	if _, err := os.Stat(path); err != nil {
		t.Fatal(err)
	}
	return path
}

// NPM returns the path of a package's tarball, which it downloads with npm pack on first use.
func NPM(t testing.TB, name, version string) string {
	t.Helper()
	dir := Setting(t, "DELTADOC_NPM")
	base := strings.NewReplacer("@", "", "/", "-").Replace(name) + "-" + version + ".tgz"
	path := filepath.Join(dir, base)
	if _, err := os.Stat(path); err == nil {
		return path
	}
	// Test packages run side by side, so a tarball appears under its name only when it is whole.
	staging, err := os.MkdirTemp(dir, "download")
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(staging)
	pack := exec.Command("npm", "pack", "--silent", "--ignore-scripts", name+"@"+version)
	pack.Dir = staging
	if out, err := pack.CombinedOutput(); err != nil {
		t.Fatalf("npm pack %s@%s: %v\n%s", name, version, err, out)
	}
	if err := os.Rename(filepath.Join(staging, base), path); err != nil {
		t.Fatal(err)
	}
	return path
}

// Skip skips a test for want of something outside the project. Under DELTADOC_NO_SKIP it fails instead.
func Skip(t testing.TB, reason string) {
	t.Helper()
	if os.Getenv("DELTADOC_NO_SKIP") != "" {
		t.Fatal(reason)
	}
	t.Skip(reason)
}

// Setting returns an environment variable that a test cannot run without.
func Setting(t testing.TB, name string) string {
	t.Helper()
	value := os.Getenv(name)
	if value == "" {
		Skip(t, name+" is not set")
	}
	return value
}
