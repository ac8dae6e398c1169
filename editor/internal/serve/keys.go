package serve

import (
	"bytes"
	"crypto/ed25519"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"slices"
	"strings"

	gossh "golang.org/x/crypto/ssh"
)

// A keyring is the fingerprints of the keys that may connect.
type keyring map[string]bool

func readKeyring(path string, log *slog.Logger) (keyring, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("%w; --authorized-keys names a file of public keys, one a line", err)
	}
	keys := keyring{}
	for i, line := range bytes.Split(bytes.TrimPrefix(text, []byte("\ufeff")), []byte("\n")) {
		if line = bytes.TrimSpace(line); len(line) == 0 || line[0] == '#' {
			continue
		}
		key, _, options, _, err := gossh.ParseAuthorizedKey(line)
		if err == nil {
			err = unenforced(options)
		}
		if err != nil {
			log.Warn("skipped a key", "file", path, "line", i+1, "cause", err)
			continue
		}
		keys[gossh.FingerprintSHA256(key)] = true
	}
	if len(keys) == 0 {
		return nil, fmt.Errorf("%s holds no usable public key, so nobody could connect", path)
	}
	return keys, nil
}

// unenforced fails for an option that restricts a key in a way that vie would not.
func unenforced(options []string) error {
	for _, option := range options {
		name, _, _ := strings.Cut(strings.ToLower(option), "=")
		kept := slices.Contains([]string{"no-port-forwarding", "no-agent-forwarding", "no-x11-forwarding", "no-user-rc", "pty"}, name)
		if !kept && (name != "restrict" || !slices.Contains(options, "pty")) {
			return fmt.Errorf("vie does not enforce the option %s", name)
		}
	}
	return nil
}

const hostKeyFile = "host_key"

// loadHostKey makes the key if there is none.
func loadHostKey(root *os.Root) (gossh.Signer, error) {
	text, err := root.ReadFile(hostKeyFile)
	if errors.Is(err, fs.ErrNotExist) {
		text, err = makeHostKey(root)
	}
	if err == nil {
		err = root.Chmod(hostKeyFile, 0o600)
	}
	if err != nil {
		return nil, err
	}
	signer, err := gossh.ParsePrivateKey(text)
	if err != nil {
		return nil, fmt.Errorf("%s in %s: %w", hostKeyFile, root.Name(), err)
	}
	return signer, nil
}

func makeHostKey(root *os.Root) ([]byte, error) {
	_, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	block, err := gossh.MarshalPrivateKey(private, "vie serve")
	if err != nil {
		return nil, err
	}
	text, draft := pem.EncodeToMemory(block), hostKeyFile+".new"
	if err := root.WriteFile(draft, text, 0o600); err != nil {
		return nil, err
	}
	return text, root.Rename(draft, hostKeyFile)
}
