package serve

import (
	"crypto/ed25519"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"

	gossh "golang.org/x/crypto/ssh"
)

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
