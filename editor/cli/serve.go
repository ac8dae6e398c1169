package cli

import (
	"cmp"
	"fmt"
	"log/slog"
	"net"
	"path/filepath"
	"strings"

	"github.com/adrg/xdg"
	"github.com/spf13/cobra"

	"vie/editor/internal/serve"
	"vie/editor/internal/term"
	"vie/sim"
)

func serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve the editor over SSH, with shared boards",
		Long: "Serve the editor over SSH to the holders of some public keys. With ssh -p 2323 HOST a\n" +
			"person gets their own board, and with ssh -t -p 2323 HOST lab the shared board \"lab\".",
		Example: "  vie serve --listen 127.0.0.1:2323 --authorized-keys keys --dir boards\n" +
			"  vie serve --listen 0.0.0.0:2323 --authorized-keys class.pub --teachers me.pub --sftp --dir boards",
		Args: cobra.NoArgs,

		Annotations: map[string]string{keepsWork: "yes"},
	}
	config, flags := serve.Config{Limits: serve.DefaultLimits()}, cmd.Flags()
	address := flags.String("listen", "127.0.0.1:2323", "the `ADDR` to listen on; 0.0.0.0:2323 lets other machines in")
	flags.StringVar(&config.AuthorizedKeys, "authorized-keys", "", "the `FILE` of public keys (default ~/.ssh/authorized_keys)")
	flags.StringVar(&config.Teachers, "teachers", "", "the `FILE` of teachers' public keys; they can see, visit and collect every board")
	flags.BoolVar(&config.SFTP, "sftp", false, "let people copy their files in and out with scp and sftp")
	flags.StringVar(&config.Dir, "dir", "", "the `DIR` for the boards and the host key (default vie/served in the data folder)")
	flags.Var(memoryFlag(&config.Limits.Memory), "memory", "the memory limit of each board (default 256MiB)")
	flags.Var(memoryFlag(&config.Limits.TotalMemory), "total-memory", "the memory of the whole server (default half of the machine's, or of the cgroup's)")
	flags.Var(memoryFlag(&config.Limits.Disk), "quota", "the disk for each person's own board and files, and again for their shared boards (default 512MiB)")
	flags.IntVar(&config.Limits.Connections, "max-connections", config.Limits.Connections, "how many people can be connected at once")
	flags.DurationVar(&config.Limits.Idle, "idle-timeout", config.Limits.Idle, "how long a connection may be silent")
	cmd.RunE = running(func(cmd *cobra.Command, _ []string) error {
		if config.Limits.Connections < 1 || config.Limits.Idle <= 0 {
			return misused("--max-connections and --idle-timeout must be above 0")
		}
		config.AuthorizedKeys = cmp.Or(config.AuthorizedKeys, filepath.Join(xdg.Home, ".ssh", "authorized_keys"))
		config.Dir = cmp.Or(config.Dir, filepath.Join(xdg.DataHome, "vie", "served"))
		config.Log = slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), nil))
		config.LimitProcess = sim.LimitProcess
		term.IgnoreEnvironment()
		server, err := serve.New(config)
		if err != nil {
			return err
		}
		defer server.Close()
		listener, err := net.Listen("tcp", withHost(*address))
		if err != nil {
			return err
		}
		_, _ = fmt.Fprintf(cmd.OutOrStdout(), "Listening on %s\nHost key %s\nBoards in %s\n", listener.Addr(), server.Fingerprint(), config.Dir)
		return server.Serve(cmd.Context(), listener)
	})
	return cmd
}

// withHost keeps a bare port on the loopback address.
func withHost(address string) string {
	port := strings.TrimPrefix(address, ":")
	if !strings.Contains(port, ":") {
		return "127.0.0.1:" + port
	}
	return address
}
