package source

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os/exec"
	"strconv"
	"strings"

	"deltadoc/internal/ingest/archive"
	"deltadoc/internal/model"
)

// stream passes a program's output to read as it comes, and stops the program if read fails.
func stream(cmd *exec.Cmd, read func(*bufio.Reader) error) error {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return programError(cmd, err, "")
	}
	readErr := read(bufio.NewReaderSize(out, 64<<10))
	if readErr != nil {
		_ = cmd.Process.Kill() // It may have ended already.
	}
	if err := cmd.Wait(); err != nil && (readErr == nil || cmd.ProcessState.Exited() && stderr.Len() > 0) {
		return programError(cmd, err, stderr.String())
	}
	return readErr
}

var errStopped = errors.New("stopped")

// entries lists all that is below a tree, and marks for reading the files that keep selects.
func (r repository) entries(ctx context.Context, tree string, keep func(path string) bool) iter.Seq2[archive.TreeEntry, error] {
	return func(yield func(archive.TreeEntry, error) bool) {
		stopped := false
		err := stream(localGit(ctx, r.dir, "ls-tree", "-r", "-t", "-z", "--long", "--full-tree", tree), func(out *bufio.Reader) error {
			for {
				line, err := out.ReadString(0)
				if err == io.EOF {
					return nil
				}
				if err != nil {
					return err
				}
				entry, err := parseTreeEntry(line[:len(line)-1])
				entry.Omit = entry.Omit || !keep(entry.Path)
				if stopped = !yield(entry, err); stopped {
					return errStopped
				}
			}
		})
		if err != nil && !stopped {
			yield(archive.TreeEntry{}, err)
		}
	}
}

// parseTreeEntry reads "MODE TYPE OBJECT SIZE\tPATH".
func parseTreeEntry(line string) (archive.TreeEntry, error) {
	head, path, _ := strings.Cut(line, "\t")
	entry := archive.TreeEntry{Path: path}
	fields := strings.Fields(head)
	if len(fields) != 4 {
		return entry, fmt.Errorf("cannot read what git ls-tree printed: %q", line)
	}
	entry.Mode, entry.Object = model.Mode(fields[0]), fields[2]
	entry.Submodule, entry.Omit = fields[1] == "commit", fields[1] == "tree"
	var err error
	if entry.Size, err = strconv.ParseInt(fields[3], 10, 64); err != nil && fields[1] == "blob" {
		return entry, fmt.Errorf("%q: the repository lacks the file's content, as a partial clone may; fetch it first", path)
	}
	return entry, nil
}

// objects reads blobs through one git process.
func (r repository) objects(ctx context.Context) archive.Objects {
	return func(names []string, each func(io.Reader) error) error {
		if len(names) == 0 {
			return nil
		}
		cmd := localGit(ctx, r.dir, "cat-file", "--batch", "--buffer")
		cmd.Stdin = strings.NewReader(strings.Join(names, "\n") + "\n")
		return stream(cmd, func(out *bufio.Reader) error {
			for _, name := range names {
				header, _ := out.ReadString('\n')
				found, ok := parseObject(header)
				if !ok || found.name != name {
					return fmt.Errorf("git cannot read the object %s", name)
				}
				if err := each(io.LimitReader(out, found.size)); err != nil {
					return err
				}
				if _, err := out.Discard(len("\n")); err != nil {
					return err
				}
			}
			return nil
		})
	}
}

// object is a git blob or tree.
type object struct {
	name   string
	isTree bool
	size   int64
}

// parseObject reads the line "NAME TYPE SIZE" of git cat-file.
func parseObject(header string) (object, bool) {
	fields := strings.Fields(header)
	if len(fields) != 3 || fields[1] != "blob" && fields[1] != "tree" {
		return object{}, false
	}
	size, err := strconv.ParseInt(fields[2], 10, 64)
	return object{name: fields[0], isTree: fields[1] == "tree", size: size}, err == nil
}
