// Command dist builds deltadoc for Linux, macOS and Windows, and writes an archive for each with their
// checksums. Run it from the project's root. Equal sources give equal archives.
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const allTargets = "darwin/amd64,darwin/arm64,linux/amd64,linux/arm64,windows/amd64"

func main() {
	version := flag.String("version", "dev", "the version that the program reports")
	dir := flag.String("o", "dist", "the output folder")
	targets := flag.String("targets", allTargets, "the systems to build for")
	flag.Parse()
	log.SetFlags(0)
	if err := distribute(*dir, *version, strings.Split(*targets, ",")); err != nil {
		log.Fatal("dist: ", err)
	}
}

func distribute(dir, version string, targets []string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	var sums []byte
	for _, target := range targets {
		name, archive, err := pack(version, target)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		if err := os.WriteFile(filepath.Join(dir, name), archive, 0o666); err != nil {
			return err
		}
		log.Print(filepath.Join(dir, name))
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), name)
	}
	return os.WriteFile(filepath.Join(dir, "checksums.txt"), sums, 0o666)
}

// pack returns the name and content of one system's archive.
func pack(version, target string) (string, []byte, error) {
	system, arch, _ := strings.Cut(target, "/")
	program, suffix, write := "deltadoc", ".tar.gz", tarball
	if system == "windows" {
		program, suffix, write = "deltadoc.exe", ".zip", zipped
	}
	binary, err := compile(version, system, arch)
	if err != nil {
		return "", nil, err
	}
	entries := []entry{{name: program, mode: 0o755, data: binary}}
	for _, name := range []string{"LICENSE", "README.md"} {
		data, err := os.ReadFile(name)
		if err != nil {
			return "", nil, err
		}
		entries = append(entries, entry{name: name, mode: 0o644, data: data})
	}
	archive, err := write(entries)
	return fmt.Sprintf("deltadoc_%s_%s_%s%s", version, system, arch, suffix), archive, err
}

func compile(version, system, arch string) ([]byte, error) {
	dir, err := os.MkdirTemp("", "dist")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	binary := filepath.Join(dir, "deltadoc")
	build := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w -X main.version="+version, "-o", binary, "./cmd/deltadoc")
	build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+arch)
	build.Stderr = os.Stderr
	if err := build.Run(); err != nil {
		return nil, err
	}
	return os.ReadFile(binary)
}
