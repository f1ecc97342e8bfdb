package hermes

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/rtk/rtk/hookcheck"
	"github.com/rtk/rtk/internal/host"
)

// checkRewriter looks for what silences a plugin that calls `rtk rewrite`.
// Upstream's is a folder; rtk-hermes comes from pip and has none.
func (x *exam) checkRewriter() {
	const replace = "Run `rtk init --agent hermes`, whose plugin does not need that, and restart Hermes."
	file, dir := x.home.configPath(), x.home.path("plugins", rewriterPlugin)
	fromPip := !host.Exists(dir)
	hasManifest := host.Exists(filepath.Join(dir, "plugin.yaml")) || host.Exists(filepath.Join(dir, "plugin.yml"))
	if !fromPip && !hasManifest {
		x.Add("plugin-incomplete", dir,
			"rtk-rewrite's folder has no plugin.yaml, so Hermes does not load it.", initStep).Warning = true
	}
	terminalEnv, _ := x.variable("TERMINAL_ENV")
	backend := cmp.Or(x.setting("terminal", "backend"), strings.ToLower(terminalEnv), "local")
	allowed, _ := x.variable("RTK_HERMES_BACKENDS")
	mayRun := !fromPip || allowed == "all" || strings.Contains(allowed, backend)
	switch {
	case !host.OnPath("rtk"):
		x.Add("rtk-not-on-path", file,
			"rtk-rewrite needs `rtk` on PATH when Hermes starts, and it is not on this shell's.", replace)
	case backend != "local":
		x.Add("remote-backend", file,
			fmt.Sprintf("The terminal backend is %q. rtk-hermes skips it unless RTK_HERMES_BACKENDS names it, "+
				"and a rewritten command needs rtk inside it.", backend), replace).Warning = mayRun
	case x.loginShellLacksRtk():
		x.Add("rtk-not-on-login-path", file,
			"rtk-rewrite needs `rtk` on the PATH of the login shell in which Hermes runs commands. "+
				"It is not, so a rewritten command fails with 127.", replace).Stage = hookcheck.Delivered
	}
	if mode, set := x.variable("RTK_HERMES_MODE"); fromPip && (mode == "off" || mode == "suggest") {
		x.Add("rewriter-off", set, "RTK_HERMES_MODE is "+mode+", so rtk-hermes changes no command.",
			"Unset it, and restart Hermes.")
	}
	if x.setting("plugins", "isolation") == "host" {
		x.Warn(hookcheck.Delivered, "plugin-isolation", file,
			"plugins.isolation is host. rtk-rewrite needs to change the call in place, "+
				"which an isolated plugin cannot.", replace)
	}
}

// loginShellLacksRtk starts a shell as Hermes does. Where that fails, it claims nothing.
func (x *exam) loginShellLacksRtk() bool {
	const notFound = 97
	files := []string{"~/.profile", "~/.bash_profile", "~/.bashrc"}
	if named, _ := x.config.Get("terminal", "shell_init_files").([]any); len(named) > 0 {
		files = nil
		for _, file := range named {
			files = append(files, os.ExpandEnv(fmt.Sprint(file)))
		}
	} else if x.config.Get("terminal", "auto_source_bashrc") == false {
		files = nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Second)
	defer cancel()
	const script = `for f; do f=${f/#\~/$HOME}; [ -r "$f" ] && . "$f"; done; command -v rtk || exit %d`
	args := append([]string{"-lc", fmt.Sprintf(script, notFound), "bash"}, files...)
	exit, ok := errors.AsType[*exec.ExitError](exec.CommandContext(ctx, "bash", args...).Run())
	return ok && exit.ExitCode() == notFound
}
