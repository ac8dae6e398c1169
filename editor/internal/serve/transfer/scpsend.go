package transfer

import (
	"errors"
	"fmt"
	"io"
	"path"
	"strings"
)

func (c *scp) sendAll(patterns []string) error {
	if err := c.awaitAnswer(); err != nil {
		return err
	}
	for _, pattern := range patterns {
		for _, name := range c.expand(absolute(pattern)) {
			if err := c.send(name); err != nil {
				return err
			}
		}
	}
	return nil
}

// expand does the shell's work on a pattern such as /class/*/board.vie.json.
func (c *scp) expand(pattern string) []string {
	if c.exists(pattern) || !strings.ContainsAny(pattern, "*?[") {
		return []string{pattern}
	}
	var names []string
	for _, folder := range c.expand(path.Dir(path.Clean(pattern))) {
		infos, _ := c.list(folder) // what is no folder has no matches
		for _, info := range infos {
			matches, _ := path.Match(path.Base(pattern), info.Name())
			if matches {
				names = append(names, path.Join(folder, info.Name()))
			}
		}
	}
	if names == nil {
		return []string{pattern}
	}
	return names
}

func (c *scp) send(name string) error {
	var err error
	if c.recursive && c.isFolder(name) {
		err = c.sendFolder(name)
	} else {
		err = c.sendFile(name)
	}
	if errors.Is(err, errDeclined) {
		return nil
	}
	return err
}

func (c *scp) announce(line string) error {
	if _, err := io.WriteString(c.out, line+"\n"); err != nil {
		return err
	}
	return c.awaitAnswer()
}

func (c *scp) sendFolder(name string) error {
	infos, failure := c.list(name)
	if failure != nil {
		return c.answer(name, failure)
	}
	base := path.Base(name)
	if name == "/" {
		base = "files"
	}
	if err := c.announce("D0755 0 " + base); err != nil {
		return err
	}
	for _, info := range infos {
		if err := c.send(path.Join(name, info.Name())); err != nil {
			return err
		}
	}
	return c.announce("E")
}

func (c *scp) sendFile(name string) error {
	file, failure := c.download(name)
	if failure != nil {
		return c.answer(name, failure)
	}
	defer func() { _ = file.Close() }()
	info, failure := file.Stat()
	if failure != nil {
		return c.answer(name, failure)
	}
	if err := c.announce(fmt.Sprintf("C0644 %d %s", info.Size(), path.Base(name))); err != nil {
		return err
	}
	if _, err := io.CopyN(c.out, file, info.Size()); err != nil {
		return err
	}
	if err := c.answer(name, nil); err != nil {
		return err
	}
	return c.awaitAnswer()
}
