package roster

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	gossh "golang.org/x/crypto/ssh"
)

var errNoKey = errors.New("the line is blank, or a comment")

// harmlessOptions forbid what vie never offers, or allow what it has no use for.
var harmlessOptions = []string{
	"no-port-forwarding", "no-agent-forwarding", "no-x11-forwarding", "no-user-rc", "no-touch-required",
	"port-forwarding", "agent-forwarding", "x11-forwarding", "user-rc", "pty",
	"permitopen", "permitlisten", "tunnel", "environment",
}

// parseLine reads one line in the format of OpenSSH's authorized_keys.
func parseLine(line []byte) (p Person, comment string, err error) {
	line = bytes.TrimSpace(line)
	if len(line) == 0 || line[0] == '#' {
		return p, "", errNoKey
	}
	key, comment, options, _, err := gossh.ParseAuthorizedKey(line)
	if err != nil {
		return p, "", err
	}
	var names []string
	for _, option := range options {
		name, _, _ := strings.Cut(strings.ToLower(option), "=")
		names = append(names, name)
	}
	for _, name := range names {
		leavesTerminal := name == "restrict" && slices.Contains(names, "pty")
		if !leavesTerminal && !slices.Contains(harmlessOptions, name) {
			return p, "", fmt.Errorf("vie does not enforce the option %s", name)
		}
	}
	p.Key = gossh.FingerprintSHA256(key)
	p.certificate, _ = key.(*gossh.Certificate)
	if c := p.certificate; c != nil && (c.CertType != gossh.UserCert || len(c.CriticalOptions) > 0) {
		return p, "", errors.New("it is a host's certificate, or has an option that vie does not enforce")
	}
	return p, comment, nil
}
